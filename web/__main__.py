"""`python -m web` is the `farklecam` command."""

from web.cli import main

if __name__ == "__main__":  # and not in a child process, which imports this again
    main()
