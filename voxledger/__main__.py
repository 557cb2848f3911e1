from voxledger.cli import main

main()
