import posixpath
from xml.etree.ElementTree import Element

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel
from openpyxl.utils.escape import unescape

from characters.importing.values import UNCOMPUTED
from characters.importing.workbooks import Workbook

LAST_DATE = 2_900_000  # as a number of days; the calendar ends soon after


def _string(element: Element) -> str:
    return str(unescape("".join(each.text or "" for each in (*element.findall("t"), *element.findall("r/t")))))


class Xlsx(Workbook):
    def read(self) -> None:
        links = [each.attrib for each in self.elements("xl/_rels/workbook.xml.rels", set()) if each.get("Target")]
        parts = {each["Id"]: posixpath.normpath(posixpath.join("/xl", each["Target"]))[1:] for each in links}
        by_type = {each["Type"].rpartition("/")[2]: parts[each["Id"]] for each in links}
        shared = self.elements(by_type["sharedStrings"], {"si"}) if "sharedStrings" in by_type else []
        self.strings = [_string(each) for each in shared if each.tag == "si"]
        self.date_styles = self._date_styles(by_type["styles"]) if "styles" in by_type else set()
        self.epoch = WINDOWS_EPOCH
        for each in self.elements("xl/workbook.xml", set()):
            if each.get("date1904") in ("1", "true"):
                self.epoch = MAC_EPOCH
            elif each.tag == "sheet":
                self._read_tab(parts[each.attrib["id"]])
                self.end_tab(each.get("name", ""), is_hidden=each.get("state", "visible") != "visible")

    def _date_styles(self, part: str) -> set[int]:
        formats, used = dict(BUILTIN_FORMATS), []
        for each in self.elements(part, {"numFmts", "cellXfs"}):
            if each.tag == "numFmts":
                formats |= {int(one.attrib["numFmtId"]): one.get("formatCode", "")[:255] for one in each}
            elif each.tag == "cellXfs":
                used = [int(style.get("numFmtId", 0)) for style in each]
        dates = {number for number in set(used) if is_date_format(formats.get(number))}
        return {index for index, number in enumerate(used) if number in dates}

    def _read_tab(self, part: str) -> None:
        row = 0
        for each in self.elements(part, {"row"}):
            if each.tag == "row":
                row, column = int(each.get("r", row + 1)), 0
                for cell in each.findall("c"):
                    row, column = coordinate_to_tuple(cell.attrib["r"]) if cell.get("r") else (row, column + 1)
                    self.put(row - 1, column - 1, self._text(cell))
            elif each.tag == "mergeCell" and ":" in each.attrib["ref"]:
                (top, left), (bottom, right) = map(coordinate_to_tuple, each.attrib["ref"].split(":"))
                self.merge(range(top - 1, bottom), range(left - 1, right))

    def _text(self, cell: Element) -> str:
        kind, value, formula = cell.get("t", "n"), cell.findtext("v"), cell.findtext("f")
        if (inline := cell.find("is")) is not None:
            return _string(inline)
        if not value:
            return "" if formula is None or (kind == "str" and value == "") else f"{UNCOMPUTED}{formula}"
        if kind == "s":
            return self.strings[int(value)]
        if kind == "b":
            return "TRUE" if value in ("1", "true") else "FALSE"
        if kind != "n":
            return str(unescape(value))
        if int(cell.get("s", 0)) in self.date_styles and 0 <= float(value) < LAST_DATE:
            return str(from_excel(float(value), self.epoch)).removesuffix(" 00:00:00")
        return f"{float(value):.15g}"
