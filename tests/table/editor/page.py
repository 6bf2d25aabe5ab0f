"""The editor as a GM has it: only a control that is drawn can be set, and only to what it offers."""

from tests.support.table import HTMX, form_data, html, text


class EditorPage:
    def __init__(self, gm):
        self.gm, self.form = gm, gm.page("rules-editor").select_one("#editor")
        self.typed = {}

    def send(self, **more):
        data, self.typed = form_data(self.form) | self.typed | more, {}
        self.response = self.gm.client.post(self.gm.url("rules-editor"), data, headers=HTMX)
        self.form = html(self.response).select_one("#editor") or self.form
        return self

    def set(self, path, **answers):
        return self.fill(path, **answers).send()

    def fill(self, path, **answers):
        """In order, redrawing only when a question has yet to appear."""
        for name, value in answers.items():
            if not self._controls(path + name):
                self.send()
            controls = self._controls(path + name)
            assert controls, f"{path}{name} is not asked"
            offered = [each["value"] for control in controls for each in control.select("option")]
            offered += [each["value"] for each in controls if each.get("type") == "radio"]
            assert not offered or str(value) in offered, f"{path}{name} does not offer {value}"
            self.typed[path + name] = "on" if value is True else [] if value is False else value
        return self

    def _controls(self, name):
        return [each for each in self.form.find_all(attrs={"name": name}) if each.get("type") != "hidden"]

    def press(self, command):
        """Returns the path of the row that it has added, if any."""
        assert self.form.find("button", attrs={"name": "do", "value": command}), f"no button for {command}"
        return self.send(do=command).form.select_one("#draft")["data-focus"]

    def rows(self, name):
        return [f"{name}.{key}." for key in form_data(self.form).get(name, [])]

    def save(self):
        self.press("save")
        return self

    def confirm(self):
        return self.send(confirmed=self.form.select_one("#confirm")["value"])

    @property
    def is_saved(self):
        return "HX-Redirect" in self.response.headers

    def says(self, selector):
        return " ".join(text(each) for each in self.form.select(selector))
