import numpy as np
import openpyxl
import pytest
import xlwt
from odf import opendocument, table, text

from normviz import load

# Below an empty row and beside an empty column. None is a cell that a merged one covers.
ROWS = [
    ["Rents", None, None],
    ["town", "zone", "rent"],
    ["Ayr", 1, 5.5],
    [None, 2, 6.5],
    [None, None, 7.5],
    ["Ely", 4, 8.5],
    [None, 7, 9.5],
]
# The first row and column in ROWS, and the height and width.
MERGED = {(0, 0): (1, 3), (2, 0): (3, 1), (5, 0): (2, 1), (3, 1): (2, 1)}


def save_ods(path):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, merged in (("Other", {(2, 2): (5, 1)}), ("Rents", MERGED)):
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        sheet.addElement(empty := table.TableRow())
        empty.addElement(table.TableCell(numbercolumnsrepeated=4))
        for down, cells in enumerate(ROWS):
            sheet.addElement(row := table.TableRow())
            row.addElement(table.TableCell())
            for across, value in enumerate(cells):
                if value is None:
                    row.addElement(table.CoveredTableCell())
                    continue
                height, width = merged.get((down, across), (1, 1))
                kind = (
                    {"valuetype": "string"}
                    if isinstance(value, str)
                    else {"valuetype": "float", "value": value}
                )
                row.addElement(
                    cell := table.TableCell(numberrowsspanned=height, numbercolumnsspanned=width, **kind)
                )
                cell.addElement(text.P(text=str(value)))
    book.save(str(path))


def save_xlsx(path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Rents")
    for row in ([], *([None, *row] for row in ROWS)):
        sheet.append(row)
    for (down, across), (height, width) in MERGED.items():
        sheet.merge_cells(None, down + 2, across + 2, down + height + 1, across + width + 1)
    book.save(path)


def save_xls(path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Rents")
    for down, row in enumerate(ROWS):
        for across, value in enumerate(row):
            if value is not None:
                height, width = MERGED.get((down, across), (1, 1))
                sheet.write_merge(down + 1, down + height, across + 1, across + width, value)
    book.save(path)


@pytest.mark.parametrize(("suffix", "save"), [(".ods", save_ods), (".xlsx", save_xlsx), (".xls", save_xls)])
def test_a_cell_merged_downwards_stands_for_each_of_its_rows(tmp_path, suffix, save):
    save(path := tmp_path / f"book{suffix}")
    data = load(path, sheet="Rents")
    assert data.names == ("town=Ely", "zone")
    np.testing.assert_array_equal(data.X, [[0, 1], [0, 2], [0, 2], [1, 4], [1, 7]])
    np.testing.assert_array_equal(data.y, [5.5, 6.5, 7.5, 8.5, 9.5])
