"""Small files of each kind that a GM brings, made on the spot."""

import json
import zipfile
from base64 import b64encode
from io import BytesIO
from xml.sax.saxutils import escape

import pytest
from PIL import Image

from wartable import BadInput
from wartable.exchange.imports import new_draft
from wartable.exchange.sheets.cells import cell_name

ROSTER = [
    ["Side", "Name", "Ancestry", "Experience", "Equipment", "Type", "Size", "Attack", "Notes"],
    ["Vale", "Garde d’Été", "Human", "Regular", "Medium", "Infantry", "d8", "3", 'Paid, they say; "late"'],
    ["Vale", "Ash Bows", "Elf", "Seasoned", "Light", "Archers", "d6", "", ""],
    ["Horde", "Mob", "Goblin", "", "", "Levies", "d12", "-1", "Flees"],
]
CSV = """\
Side,Name,Ancestry,Experience,Equipment,Type,Size,Attack,Notes
Vale,Garde d’Été,Human,Regular,Medium,Infantry,d8,3,"Paid, they say; ""late\"""
Vale,Ash Bows,Elf,Seasoned,Light,Archers,d6,,
Horde,Mob,Goblin,,,Levies,d12,-1,Flees
"""
AWKWARD_NAMES = ["Éowyn’s Riders", "Волчья стая", '"Mad" Dogs', "<b>Bold</b>", "#1 Company", "=1+1", "@home", "- & +"]


def imported(raw, file="roster.csv", ruleset=None):
    return new_draft(raw.encode() if isinstance(raw, str) else raw, file, ruleset)


def refusal(raw, file="roster.csv", ruleset=None):
    with pytest.raises(BadInput) as refused:
        imported(raw, file, ruleset).refuse_errors()
    return str(refused.value)


def zipped(parts):
    with zipfile.ZipFile(packed := BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


def _xlsx_cell(name, text):
    if text.startswith("<"):  # the rest of the element, as it is
        return f'<c r="{name}"{text[1:]}</c>'
    if text.lstrip("-").isdecimal():
        return f'<c r="{name}"><v>{text}</v></c>'
    return f'<c r="{name}" t="inlineStr"><is><t>{escape(text)}</t></is></c>' if text else ""


def xlsx(*sheets, last_row="", after="", parts=None):
    """`last_row` and `after` are XML, for the end of the rows and for after them."""
    schemas = "http://schemas.openxmlformats.org"
    relations = f"{schemas}/officeDocument/2006/relationships"
    main = f'xmlns="{schemas}/spreadsheetml/2006/main" xmlns:r="{relations}"'

    def links(*targets):
        each = (
            f'<Relationship Id="r{n}" Type="{relations}/{kind}" Target="{to}"/>' for n, (kind, to) in enumerate(targets)
        )
        return f'<Relationships xmlns="{schemas}/package/2006/relationships">{"".join(each)}</Relationships>'

    listing = "".join(f'<sheet name="Sheet{n + 1}" sheetId="{n + 1}" r:id="r{n}"/>' for n in range(len(sheets)))
    files = {
        "_rels/.rels": links(("officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f"<workbook {main}><sheets>{listing}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": links(*(("worksheet", f"worksheets/{n}.xml") for n in range(len(sheets)))),
    }
    for number, rows in enumerate(sheets):
        data = "".join(
            f'<row r="{y + 1}">{"".join(_xlsx_cell(cell_name(y, x), text) for x, text in enumerate(row))}</row>'
            for y, row in enumerate(rows)
        )
        files[f"xl/worksheets/{number}.xml"] = (
            f"<worksheet {main}><sheetData>{data}{last_row}</sheetData>{after}</worksheet>"
        )
    return zipped(files | (parts or {}))


def ods_row(cells, down=1, across=1):
    start = f'<table:table-cell table:number-columns-repeated="{across}"'
    filled = (
        f'{start} office:value-type="string"><text:p>{escape(text)}</text:p></table:table-cell>'
        if text
        else f"{start}/>"
        for text in cells
    )
    return f'<table:table-row table:number-rows-repeated="{down}">{"".join(filled)}</table:table-row>'


def ods(rows, last_row=""):
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    table = f'<table:table table:name="Army">{"".join(map(ods_row, rows))}{last_row}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


def picture(size=(120, 80), kind="PNG", **options):
    Image.linear_gradient("L").resize(size).convert("RGB").save(saved := BytesIO(), kind, **options)
    return saved.getvalue()


def universal_vtt(across=30, down=20, image=b"", **more):
    resolution = {"map_origin": {"x": 3, "y": 2}, "map_size": {"x": across, "y": down}, "pixels_per_grid": 4}
    walls = [[{"x": 1, "y": 1}, {"x": 4.5, "y": 1}]]
    data = {"format": 0.3, "resolution": resolution, "line_of_sight": walls, "image": b64encode(image).decode()}
    return json.dumps(data | more).encode()
