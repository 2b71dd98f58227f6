from proseprint.cli import main

main()
