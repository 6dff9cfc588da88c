"""One module for each command, named as the command, with the click object in `command`."""
