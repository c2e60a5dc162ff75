"""How the page's files reach a browser: when requests fail, under a path, and over an upgrade."""

import json
import re
from collections import defaultdict
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from lanarcade.games.built_in import GAMES
from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol.http import HttpResponse
from lanarcade.protocol.messages import Catalogue
from lanarcade.quiz.packs import built_in
from lanarcade.quiz.stock import Stock
from lanarcade.server.net.http_connection import HttpConnection
from lanarcade.web import site
from lanarcade.web.release import make_release, sources
from tests.languages.made_up import TAG, label
from tests.support import eventually
from tests.web.ann import against_ann
from tests.web.host_page import LAPTOP
from tests.web.phone import HOST, Phone, new_handset


class Middle:
    """Stands between the browser and the routes. It notes each path, and spoils the answers that it is told to."""

    def __init__(self, monkeypatch):
        self.asked, self.prefix, self.spoil = [], "", lambda _file, _link: None
        read, answer = HttpConnection.request, site.response
        links = {}

        def request(http, deadline):
            if asked := read(http, deadline):
                self.asked.append(asked.path)
                inside = asked.path.startswith(self.prefix)
                asked = asked._replace(path=asked.path.removeprefix(self.prefix) or "/" if inside else "/elsewhere")
                links[id(asked.headers)] = http.link
            return asked

        def response(asked):
            return self.spoil(asked.path.rpartition("/")[2], links.get(id(asked.headers))) or answer(asked)

        monkeypatch.setattr(HttpConnection, "request", request)
        monkeypatch.setattr(site, "response", response)

    @property
    def files(self):
        return [path.rpartition("/")[2] for path in self.asked if "/files/" in path]


@pytest.fixture
def middle(monkeypatch):
    return Middle(monkeypatch)


@pytest.fixture
def handset(browser):
    with new_handset(browser) as context:
        yield context


def bad_gateway(_link):
    return HttpResponse(502, {"Content-Type": "text/html"}, b"<h1>Bad gateway</h1>")


def cut_short(link):
    link.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/css\r\nContent-Length: 999\r\n\r\n/* ")
    link.finish()


def is_styled(page, selector):
    rules = "[...document.styleSheets].flatMap((sheet) => { try { return [...sheet.cssRules]; } catch { return []; } })"
    return page.evaluate(f"(selector) => {rules}.some((rule) => rule.cssText.includes(selector))", selector)


def test_a_first_visit_is_a_few_requests_and_a_second_only_the_page(server, middle, handset):
    first = Phone(handset, server.port)
    first.sees("PLAY")
    first.module("/games.js", "(it) => it.loadScenes()")
    assert sorted(middle.files) == ["games.css", "games.js", "page.css", "page.js"]
    middle.asked.clear()
    second = Phone(handset, server.port)
    second.module("/games.js", "(it) => it.loadScenes()")
    assert middle.asked == ["/"]
    assert first.errors == second.errors == []


@pytest.mark.parametrize(("locale", "fonts"), [("ja", ["jp"]), ("zh-CN", ["sc"]), ("de", [])])
def test_only_a_page_in_japanese_or_chinese_fetches_a_font_for_it(middle, open_tab, locale, fonts):
    page = open_tab(locale=locale).page
    expect(page.locator("html")).to_have_attribute("lang", re.compile(f"^{locale[:2]}"))
    loaded = page.evaluate("""async () => {
      document.body.append("日本語と中文");
      document.body.getBoundingClientRect();
      return [...await document.fonts.ready].filter((face) => face.status === "loaded").map((face) => face.family);
    }""")
    assert [name for name in loaded if name != "Arcade"] == [f"Fusion{one.upper()}" for one in fonts]
    assert [file for file in middle.files if "woff2" in file] == [f"fusion-pixel-{one}.woff2" for one in fonts]


@pytest.mark.parametrize(("locale", "tag"), [("es-MX", "es"), ("pt-PT", "pt-BR"), ("zh-CN", "zh-Hans"), ("tlh", "en")])
def test_a_phone_fetches_only_its_own_language(open_tab, middle, tag):
    phone = open_tab()
    assert phone.module("/words.js", "(it) => it.language()") == tag
    assert [file for file in middle.files if file.endswith(".json")] == [f"page.{tag}.json"] * (tag != "en")
    expect(phone.page.locator("html")).to_have_attribute("lang", tag)


def test_words_that_are_long_in_coming_leave_the_page_in_english_until_they_do(server, browser):
    with new_handset(browser, locale=TAG) as handset:
        handset.clock.install()
        handset.clock.pause_at(datetime.now() + timedelta(hours=1))
        stalled = []
        handset.route("**/words/*", lambda route: stalled.append(route))
        with handset.expect_event("request", lambda request: "/words/" in request.url):
            phone = Phone(handset, server.port)
        expect(phone.page.locator("#arcade")).to_contain_text(label("Switching on the cabinets"))
        handset.clock.run_for(5000)
        handset.clock.resume()
        phone.page.get_by_role("button", name="PLAY", exact=True).tap()
        phone.page.get_by_text("Steal or Share").wait_for()
        stalled[0].continue_()
        for text in ("QUICK PLAY", "Steal or Share"):
            phone.page.get_by_text(label(text)).wait_for()


def test_every_file_that_fails_is_fetched_again_with_no_tap(server, middle, handset):
    faults = defaultdict(lambda: [bad_gateway, cut_short])
    middle.spoil = lambda file, link: "." in file and faults[file] and faults[file].pop()(link)
    phone = Phone(handset, server.port)
    host = handset.new_page()
    host.goto(f"http://{HOST}:{server.port}/host")
    phone.enter()
    phone.module("/games.js", "(it) => it.loadScenes()")
    assert phone.module("/loader.js", "async (it) => (await it.fetchFile('sounds/go.wav')).byteLength") > 999
    expect(host.get_by_text("This page is for the host")).to_be_visible()
    assert is_styled(phone.page, "@font-face") and is_styled(phone.page, ".answers") and is_styled(host, "@font-face")
    parts = [f"{part}.{kind}" for part in ("page", "games", "host") for kind in ("js", "css")]
    assert {file: middle.files.count(file) for file in parts} == dict.fromkeys(parts, 3)


def test_a_request_that_stalls_is_made_again(server, handset):
    handset.clock.install()
    stalled = []
    handset.route("**/page.js", lambda route: stalled.append(route))
    page = handset.new_page()
    with page.expect_request("**/page.js"):
        page.goto(f"http://{HOST}:{server.port}/", wait_until="domcontentloaded")
    handset.clock.run_for(12_000)
    expect(page.get_by_role("button", name="PLAY", exact=True)).to_be_visible()
    stalled[0].abort()


def test_a_match_that_starts_before_its_scene_has_come_is_played(server, middle, handset):
    middle.spoil = lambda file, link: file == "games.js" and bad_gateway(link)
    phone = Phone(handset, server.port).enter()
    ann = against_ann(server, phone, "steal-share", rounds=1)
    phone.sees("Loading the game…")
    ann.play(Choose(1, "SHARE"))
    middle.spoil = lambda *_: None
    phone.tap("STEAL")
    assert ann.outcome().scores == (0, 5)
    assert [error for error in phone.errors if "502" not in error] == []


def test_a_tab_that_outlasts_its_release_reloads_and_takes_no_file_of_the_next(server, middle, handset, monkeypatch):
    middle.spoil = lambda file, link: file == "games.js" and bad_gateway(link)
    phone, source = Phone(handset, server.port).enter(), sources()
    upgraded = make_release(source | {"/main.js": source["/main.js"] + b"window.upgraded = true;\n"})
    with phone.page.expect_navigation():
        monkeypatch.setattr(site, "this_release", lambda: upgraded)
        middle.spoil = lambda *_: None
    phone.sees("QUICK PLAY")
    assert phone.page.evaluate("window.upgraded")


@pytest.mark.parametrize("slash", ["", "/"], ids=["no slash", "a slash"])
def test_both_pages_stay_under_the_path_at_which_they_were_opened(server, middle, handset, slash):
    middle.prefix, page = "/school/arcade", handset.new_page()
    address = f"http://{HOST}:{server.port}{middle.prefix}"
    page.goto(address + slash)
    page.get_by_role("button", name="PLAY", exact=True).press("Enter")
    expect(page.get_by_text("QUICK PLAY")).to_be_visible()
    page.evaluate("pageModule('/loader.js').then((it) => it.fetchFile('sounds/go.wav'))")
    page.set_viewport_size(LAPTOP)
    page.goto(f"{address}/host{slash}#{server.server.config.host_secret}")
    with page.expect_popup() as projector:
        page.get_by_role("button", name="Open the projector view").click()
    expect(projector.value).to_have_url(re.compile(f"^{address}/host{slash}#projector"))
    eventually(lambda: middle.asked.count(f"{middle.prefix}/host{slash}") == 2)
    assert [path for path in middle.asked if not path.startswith(middle.prefix)] == []


def test_the_catalogue_is_sent_again_only_when_it_has_changed(handset, server):
    phone, sizes = Phone(handset, server.port).enter(), []

    def heard(frame):
        if json.loads(frame)["type"] == "catalogue":
            sizes.append(len(json.loads(frame)["games"]))

    def reload():
        phone.page.reload()
        phone.sees("Steal or Share")

    phone.page.on("websocket", lambda socket: socket.on("framereceived", heard))
    reload()
    server.server.restock(Stock({"Another": built_in()["Food"]}))
    phone.page.wait_for_function("() => localStorage['lanarcade.1.catalogue'].includes('Another')")
    reload()
    phone.page.evaluate("localStorage.removeItem('lanarcade.1.catalogue')")
    reload()
    assert sizes == [0, len(GAMES), 0, len(GAMES)] and not phone.errors
    assert not server.host().received(Catalogue)[0].mark
