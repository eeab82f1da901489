"""`python -m normviz` is the `normviz` command."""

from normviz._cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
