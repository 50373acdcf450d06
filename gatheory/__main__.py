from gatheory.cli import main

main()
