from tests.support.browser import PHONE

KEEP_CONTEXT = "window.AudioContext = class extends AudioContext { constructor() { super(); window.audio = this; } }"


def test_sound_comes_back_after_the_phone_was_locked(screens, step):
    page = screens.open(step.a, PHONE)
    page.evaluate(f"() => {{ {KEEP_CONTEXT}; document.querySelector('[data-alerts] input').checked = true; }}")
    page.mouse.click(1, 1)
    for comes_back in ("click", "visibilitychange"):
        page.wait_for_function("() => audio.state === 'running'")
        page.evaluate("() => audio.suspend()")
        page.evaluate("name => document.body.dispatchEvent(new Event(name, { bubbles: true }))", comes_back)
    page.wait_for_function("() => audio.state === 'running'")
