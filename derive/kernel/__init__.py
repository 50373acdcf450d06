"""The trusted base: only this package can say "proved".

It never searches. An advisor proposes certificates, and the kernel checks each one, so wrong
advice costs time but cannot prove a falsehood. Read the modules in this order:

facts, functions    conditions; the primitive functions, their domains and derivatives
balls, solver       signs by interval arithmetic, and by z3
normal, context     equality by polynomial reduction; what is known at a place in a proof
series, limits      expansions at infinity, and what follows from them
certificates        all that an advisor may propose; tables holds the cited results
integrals, sums     the checks of those certificates; also recurrences and relations
meaning, calculus   what a written expression means
proof               from a written step to its proof
"""
