from wartable.cli.app import app

if __name__ == "__main__":  # a forecast's workers import this module too
    app(prog_name="wartable")
