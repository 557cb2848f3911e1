#!/usr/bin/env python
from voxledger.cli import main

if __name__ == "__main__":
    main()
