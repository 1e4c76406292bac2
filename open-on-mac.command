#!/bin/sh
# Opens Wartable on a Mac, whose Finder runs only a file that ends in .command.
exec /bin/sh "$(dirname "$0")/open-on-linux.sh" "$@"
