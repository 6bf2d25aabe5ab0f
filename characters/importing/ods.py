from itertools import product
from xml.etree.ElementTree import Element

from characters.importing import limits
from characters.importing.values import UNCOMPUTED
from characters.importing.workbooks import Workbook


def _count(element: Element, name: str) -> int:
    return max(1, int(element.get(name, 1)))


def _prose(element: Element) -> str:
    if element.tag == "s":  # a run of spaces, as a count
        return " " * min(_count(element, "c"), 10)
    if element.tag in ("tab", "line-break"):
        return "\t" if element.tag == "tab" else "\n"
    return (element.text or "") + "".join(_prose(child) + (child.tail or "") for child in element)


def _text(cell: Element) -> str:
    kind, shown = cell.get("value-type"), "\n".join(map(_prose, cell.findall("p")))
    if kind in ("float", "currency", "percentage") and "value" in cell.attrib and not shown.startswith(("#", "Err:")):
        return f"{float(cell.attrib['value']):.15g}"
    if kind in ("date", "boolean"):
        return cell.get(f"{kind}-value", shown).upper().removesuffix("T00:00:00")
    if kind is None and "formula" in cell.attrib and cell.find("p") is None:
        return UNCOMPUTED + cell.attrib["formula"].partition("=")[2]
    return shown or cell.get("string-value", "")


class Ods(Workbook):
    def read(self) -> None:
        hidden_styles, row = set(), 0
        for each in self.elements("content.xml", {"style", "table-row"}):
            if each.tag == "style" and each.find("table-properties[@display='false']") is not None:
                hidden_styles.add(each.attrib["name"])
            elif each.tag == "table-row":
                rows = range(row, row := row + _count(each, "number-rows-repeated"))
                self._read_row(each, rows)
            elif each.tag == "table":
                self.end_tab(each.get("name", ""), is_hidden=each.get("style-name") in hidden_styles)
                row = 0

    def _read_row(self, row: Element, rows: range) -> None:
        end = 0
        for cell in row:
            columns = range(end, end := end + _count(cell, "number-columns-repeated"))
            if cell.tag != "table-cell" or not (text := _text(cell)).strip():
                continue
            if text.startswith(UNCOMPUTED):  # these count towards no limit, so a long run is not walked
                self.put(rows[0], columns[0], text)
                continue
            limits.ROWS.check(rows.stop)
            limits.COLUMNS.check(columns.stop)
            for place in product(rows, columns):
                self.put(*place, text)
            height, width = _count(cell, "number-rows-spanned"), _count(cell, "number-columns-spanned")
            self.merge(range(rows[0], rows[0] + height), range(columns[0], columns[0] + width))
