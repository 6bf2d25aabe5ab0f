from prival.cli import main

main()
