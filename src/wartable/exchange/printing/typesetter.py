"""Has Typst set the job on standard input, and prints the number of sheets. It is run by `subprocesses.py`."""

import json
import shutil
import sys
from pathlib import Path

import typst

PNG_PPI = 220
FAULTY = 3  # the exit status, with Typst's reason printed; any other failure is for want of room


def main() -> None:
    job = json.load(sys.stdin.buffer)
    out = Path(job["out"])
    template = shutil.copyfile(Path(__file__).with_name(job["template"]), out.with_suffix(".typ"))
    compiler = typst.Compiler(template, sys_inputs={"deck": json.dumps(job["deck"])})
    try:
        compiler.compile(output=out, ppi=PNG_PPI)
    except typst.TypstError as error:
        print(ascii(error))
        sys.exit(FAULTY)
    print(len(json.loads(compiler.query("<sheet>"))))


if __name__ == "__main__":
    main()
