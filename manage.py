#!/usr/bin/env python
from workshop.site.cli import main

if __name__ == "__main__":
    main()
