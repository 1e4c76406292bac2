"""What every page is built on. Its styles and scripts are served at `/static/`."""
