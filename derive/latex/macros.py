"""Expand an author's macros, conditionals and `\\input` files into one stream of tokens."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from gatheory.derive.document import InputError
from gatheory.derive.latex.lexer import DIRECTIVE, END_DIRECTIVE, PROBLEM, Token, tokenize
from gatheory.derive.latex.vocabulary import commands

MAX_BYTES = 4_000_000  # of all the files together
MAX_INPUT_DEPTH = 16
MAX_EXPANSION = 50_000  # tokens from one use of a macro
MAX_TOTAL_EXPANSION = 1_000_000

_NEW_COMMAND = commands("newcommand renewcommand providecommand DeclareRobustCommand")
_DOCUMENT_COMMAND = commands("NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand")
_INPUT = commands("input include subfile import subimport")
_TEX_CONDITIONALS = commands(
    "if ifx ifnum ifdim ifodd ifcase ifcat ifdefined ifcsname ifmmode ifpdf"
)
_STANDARD_FILES = ("glyphtounicode", "epsf", "xy")  # TeX's own, which hold no mathematics
_END_OF_FILE = "<end of file>"


@dataclass(frozen=True)
class _Macro:
    body: tuple[Token, ...] | None  # None if it cannot be known without running TeX
    count: int = 0
    default: tuple[Token, ...] | None = None  # of an optional first argument
    starred: bool = False  # whether a star or a [size] may follow, to no effect
    final: bool = False  # whether the body is a built-in command that \let has saved


def _text(tokens: Iterable[Token]) -> str:
    return "".join(token.text for token in tokens)


def _template(text: str) -> list[Token]:
    return list(tokenize(text, ""))


class Expander:
    def __init__(self, path: Path) -> None:
        self.folder = path.parent
        self.pending: list[Token] = []  # the next token is last
        self.files: list[Path] = []  # those that are open
        self.opened: list[Path] = []
        self.macros: dict[str, _Macro] = {}
        # For each open group: whether it may be a command's argument, and the macros to restore.
        self.groups: list[tuple[bool, dict[str, _Macro | None]]] = []
        self.flags = {r"\iftrue": True, r"\iffalse": False}
        self.conditionals: list[bool] = []  # whether each open one could be decided
        self.bytes = self.expanded = self.run = 0
        self.last_use = Token("", "", 0, 0)
        self._open(path)
        # A directive in the preamble may name a macro that is defined below it.
        self.held: list[Token] | None = None
        if any(token.text == r"\documentclass" for token in self.pending):
            self.held = []

    def __iter__(self) -> Iterator[Token]:
        previous = ""
        while self.pending:
            token = self.pending.pop()
            text = token.text
            if len(text) == 1:
                if text in "{}":
                    self._group(text == "{", previous == "}" or previous.startswith("\\"))
                yield token
            elif text in self.macros and not token.note:
                yield from self._use(token, self.macros[text])
            else:
                yield from self._command(token)
            previous = text

    def _command(self, token: Token) -> Iterator[Token]:
        text = token.text
        if text in (r"\begin", r"\end"):
            yield from self._environment(token)
        elif text in (r"\begingroup", r"\endgroup"):
            self._group(text == r"\begingroup")
        elif text == DIRECTIVE and self.held is not None:
            self.held += [token, *self._until(END_DIRECTIVE), token._replace(text=END_DIRECTIVE)]
        elif text == DIRECTIVE and token.note == "ignore":  # the named macros only hold remarks
            for command in self._until(END_DIRECTIVE):
                known = self.macros.get(command.text, _Macro((), 1))
                self._define(command.text, replace(known, body=()), everywhere=True)
        elif text == _END_OF_FILE:
            self.files.pop()
            if not self.files:
                self._release()
        elif text == r"\endinput" and self.files:
            self._until(_END_OF_FILE)
            self.pending.append(token._replace(text=_END_OF_FILE))
        elif text in _INPUT:
            yield from self._input(token)
        elif text in (r"\usepackage", r"\RequirePackage"):
            self._optional()
            for package in reversed(_text(self._argument()).split(",")):
                path = self.folder / f"{package}.sty"
                if not self._refusal(path, package):
                    self._open(path)
        elif not (self._definition(token) or self._conditional(text)):
            yield token

    # Taking tokens

    def _accept(self, text: str) -> bool:
        found = bool(self.pending) and self.pending[-1].text == text
        if found:
            self.pending.pop()
        return found

    def _until(self, closing: str, opened: Token | None = None) -> list[Token]:
        taken, depth = [], 0
        while self.pending and not (
            self.pending[-1].text == closing and (depth <= 0 or not opened)
        ):
            taken.append(self.pending.pop())
            depth += (taken[-1].text == "{") - (taken[-1].text == "}")
        if not self._accept(closing) and opened:
            raise InputError(f"this {opened.text} is never closed", opened.place)
        return taken

    def _argument(self) -> list[Token]:
        if not self.pending or self.pending[-1].text in (
            _END_OF_FILE,
            END_DIRECTIVE,
            DIRECTIVE,
            "}",
        ):
            return []
        token = self.pending.pop()
        return self._until("}", token) if token.text == "{" else [token]

    def _optional(self) -> tuple[Token, ...] | None:
        if self.pending and self.pending[-1].text == "[":
            return tuple(self._until("]", self.pending.pop()))
        return None

    # Macros

    def _group(self, opens: bool, is_argument: bool = False) -> None:
        if opens:
            self.groups.append((is_argument, {}))
        elif self.groups:
            is_argument, saved = self.groups.pop()
            for key, macro in saved.items():
                # A command such as \AtBeginDocument may or may not let the definition out.
                if outer := _Macro(None) if is_argument else macro:
                    self.macros[key] = outer
                else:
                    del self.macros[key]

    def _define(self, key: str, macro: _Macro, everywhere: bool = False) -> None:
        if not key.startswith("\\") or key in (r"\begin", r"\end", r"\par", r"\[", r"\]"):
            return
        if not all(self.conditionals) and key in self.macros:
            macro = _Macro(None)  # which branch's definition holds is unknown
        if self.groups and not everywhere:
            self.groups[-1][1].setdefault(key, self.macros.get(key))
        self.macros[key] = macro

    def _signature(self) -> tuple[int, tuple[Token, ...] | None]:
        count = _text(self._optional() or ())
        return int(count) if re.fullmatch("[0-9]", count) else 0, self._optional()

    def _definition(self, token: Token) -> bool:
        """Take a definition, if this command starts one."""
        text = token.text
        if text in _NEW_COMMAND:
            self._accept("*")
            key, signature = _text(self._argument()), self._signature()
            macro = _Macro(tuple(self._argument()), *signature)
            if text != r"\providecommand" or key not in self.macros:
                self._define(key, macro)
        elif text in (r"\newenvironment", r"\renewenvironment"):
            self._accept("*")
            key, signature = _text(self._argument()), self._signature()
            self._define(rf"\begin {key}", _Macro(tuple(self._argument()), *signature))
            self._define(rf"\end {key}", _Macro(tuple(self._argument())))
        elif text in _DOCUMENT_COMMAND:
            key, kinds, body = _text(self._argument()), _text(self._argument()), self._argument()
            self._define(key, _Macro(None if kinds.strip("m") else tuple(body), len(kinds)))
        elif text in (r"\def", r"\gdef", r"\edef", r"\xdef"):
            key = _text(self._argument())
            pattern, body = _text(self._until("{")), self._until("}", token._replace(text="{"))
            plain = "#1#2#3#4#5#6#7#8#9".startswith(pattern) and text in (r"\def", r"\gdef")
            macro = _Macro(tuple(body) if plain else None, len(pattern) // 2)
            self._define(key, macro, everywhere=text[1] in "gx")
        elif text == r"\let":
            key = _text(self._argument())
            self._accept("=")
            other = self._argument()
            self._define(key, self.macros.get(_text(other), _Macro(tuple(other), final=True)))
        elif text == r"\DeclareMathOperator":
            self._accept("*")
            key, word = _text(self._argument()), self._argument()
            self._define(key, _Macro((*_template(r"\operatorname{"), *word, *_template("}"))))
        elif text == r"\DeclarePairedDelimiter":
            key, opening, closing = _text(self._argument()), self._argument(), self._argument()
            body = [*_template(r"\left"), *opening, *_template(r"#1\right"), *closing]
            self._define(key, _Macro(tuple(body), 1, starred=True))
        else:
            return False
        return True

    def _use(self, token: Token, macro: _Macro) -> Iterator[Token]:
        if macro.body is None:
            yield token._replace(
                text=PROBLEM, note=f"the macro {token.text} cannot be expanded here"
            )
            return
        if macro.starred:
            self._accept("*")
            self._optional()
        arguments = []
        if macro.default is not None:
            given = self._optional()
            arguments.append(self._at(token, macro.default) if given is None else list(given))
        arguments += [self._argument() for _ in range(macro.count - len(arguments))]
        result: list[Token] = []
        body = iter(self._at(token, macro.body))
        for part in body:
            if part.text == "#" and (part := next(body, part)).text in [
                *"123456789"[: len(arguments)]
            ]:
                result += arguments[int(part.text) - 1]
            else:
                result.append(part._replace(note="built in") if macro.final else part)
            if part.text.isdigit():  # only an argument can be long
                self._check_size(token, len(result))
        self._check_size(token, len(result))
        self.expanded += len(result) + 1
        self.run = len(result) + 1 + (self.run if token[1:4] == self.last_use[1:4] else 0)
        self.last_use = token
        self.pending += reversed(result)

    def _check_size(self, token: Token, size: int) -> None:
        run = self.run if token[1:4] == self.last_use[1:4] else 0
        if run + size > MAX_EXPANSION or self.expanded > MAX_TOTAL_EXPANSION:
            raise InputError(f"the macro {token.text} expands without end, or too far", token.place)

    @staticmethod
    def _at(use: Token, body: Iterable[Token]) -> list[Token]:
        """A macro's tokens stand where it is used."""
        return [
            Token(part.text, use.file, use.line, use.column, part.spaced or not index, part.note)
            for index, part in enumerate(body)
        ]

    def _environment(self, token: Token) -> Iterator[Token]:
        key = _text(self._argument())
        if key == "document":
            if token.text == r"\begin":
                self._release()
            else:
                self.pending.append(token._replace(text=r"\endinput"))
        elif macro := self.macros.get(f"{token.text} {key}"):
            if token.text == r"\end":
                self.pending.append(token._replace(text=r"\endgroup"))
            else:
                self._group(True)
            yield from self._use(token, macro)
        else:
            self._group(token.text == r"\begin")
            yield token._replace(text=f"{token.text}{{{key}}}")

    def _release(self) -> None:
        self.pending += reversed(self.held or [])
        self.held = None

    # Conditionals

    def _conditional(self, text: str) -> bool:
        """Follow \\iffalse, \\iftrue and \\newif's flags. Both branches of any other are read."""
        setting = re.fullmatch(r"\\(\w+)(true|false)", text)
        if text == r"\newif":
            self.flags[_text(self._argument())] = False
        elif text in self.flags:
            if self.flags[text] or self._skip_branch() == r"\else":
                self.conditionals.append(True)
        elif setting and rf"\if{setting[1]}" in self.flags:
            self.flags[rf"\if{setting[1]}"] = setting[2] == "true"
        elif text in _TEX_CONDITIONALS:
            self.conditionals.append(False)
            return False
        elif text == r"\else" and self.conditionals and self.conditionals[-1]:
            self._skip_branch()
            self.conditionals.pop()
        else:
            return text == r"\fi" and bool(self.conditionals) and self.conditionals.pop()
        return True

    def _skip_branch(self) -> str:
        depth, start = 0, self.pending[-1] if self.pending else self.last_use
        while self.pending and self.pending[-1].text != _END_OF_FILE:
            text = self.pending.pop().text
            if text in (r"\else", r"\fi") and not depth:
                return text
            depth += (text in self.flags or text in _TEX_CONDITIONALS) - (text == r"\fi")
        raise InputError(r"this conditional has no \fi", start.place)

    # Files

    def _input(self, token: Token) -> Iterator[Token]:
        written = self._argument()
        if len(written) == 1:  # \input name, with no braces
            while self.pending and len(self.pending[-1].text) == 1 and not self.pending[-1].spaced:
                written.append(self.pending.pop())
        if token.text.endswith("import"):
            written += self._argument()
        bodies = [self.macros.get(part.text, _Macro(None)).body or (part,) for part in written]
        written = [part for body in bodies for part in body]
        key = "".join(" " * part.spaced + part.text for part in written).strip(' "')
        folders = (self.folder, self.files[-1].parent) if self.files else (self.folder,)
        paths = [folder / (key + end) for folder in folders for end in (".tex", "")]
        refusals = [self._refusal(path, key) for path in paths]
        if "" in refusals:
            self._open(paths[refusals.index("")])
        elif key.removesuffix(".tex") not in _STANDARD_FILES:
            reason = min(refusals, key=lambda refusal: refusal == "there is no such file")
            yield token._replace(text=PROBLEM, note=f"{token.text}{{{key}}} was not read: {reason}")

    def _refusal(self, path: Path, written: str) -> str:
        try:
            target = path.resolve()
            if not target.is_file():
                return "there is no such file"
            # A draft from a stranger must not bring other files into the output.
            is_source = target.suffix in (".tex", ".sty") and not Path(written).is_absolute()
            if not (is_source or target.is_relative_to(self.folder.resolve())):
                return "outside the document's folder, it must be .tex with a relative path"
        except (OSError, ValueError, RuntimeError):
            return "there is no such file"
        if any(target == other.resolve() for other in self.files):
            return "the file would include itself"
        too_deep = len(self.files) >= MAX_INPUT_DEPTH
        return f"files are nested more than {MAX_INPUT_DEPTH} deep" if too_deep else ""

    def _open(self, path: Path) -> None:
        self.bytes += max(path.stat().st_size, 1000)  # so that many small files count too
        if self.bytes > MAX_BYTES:
            raise InputError(f"{path}: a document and its inputs may hold {MAX_BYTES:,} bytes")
        # Prose in an older encoding does no harm; in a formula the stand-in makes it unread.
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        if "\0" in text:
            raise InputError(f"{path} is not UTF-8 text: save it as UTF-8")
        self.files.append(path)
        self.opened.append(path)
        self.pending.append(Token(_END_OF_FILE, str(path), text.count("\n") + 1, 0))
        self.pending += reversed(list(tokenize(text, str(path))))
