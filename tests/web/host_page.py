"""The host's page in a browser, and a dedicated server for it."""

import csv
import io
import re
from contextlib import contextmanager
from itertools import takewhile
from types import SimpleNamespace

from lanarcade.engine.words import joined, t
from lanarcade.protocol.address import parse_address
from tests.support import Arcade, Client
from tests.test_cli import running
from tests.web.phone import ENGLISH, HOST, PATIENCE
from tests.web.wording import Reader

LAPTOP = {"width": 1280, "height": 800}
# Keeps back one route's next answer. `held` settles when it has come, and `release()` when the page has acted on it.
_HOLD = """(route) => {
    const [real, came, released] = [fetch, Promise.withResolvers(), Promise.withResolvers()];
    window.held = came.promise;
    window.release = () => (released.resolve(), new Promise((done) => setTimeout(done)));
    window.fetch = async (url, options) => {
        if (!url.endsWith(`/${route}`)) return real(url, options);
        window.fetch = real;
        const answer = await (await real(url, options)).json();
        came.resolve();
        await released.promise;
        return { ok: true, json: async () => answer };
    };
}"""


class Dedicated(Arcade):
    """`lanarcade serve`, as a process."""

    def __init__(self, process):
        self.process = process
        banner = list(takewhile(lambda line: "Ctrl-C" not in line, process.stdout))
        self.link = re.search(r"http://\S+/host#\S+", "".join(banner))[0].replace("127.0.0.1", HOST)
        self.port = parse_address(banner[1]).port
        self.server = SimpleNamespace(config=SimpleNamespace(host_secret=self.link.partition("#")[2]))
        self._lean, self._make_client, self._clients = True, Client, []


@contextmanager
def dedicated(*flags):
    with running("lanarcade", "serve", "127.0.0.1", "0", "--no-classic", *flags, stderr=None) as process:
        arcade = Dedicated(process)
        yield arcade
        for client in arcade._clients:
            client.drop()


def link_of(arcade):
    return f"http://{HOST}:{arcade.port}/host#{arcade.server.config.host_secret}"


class HostTab(Reader):
    """It says yes to every question. A refusal is logged by the browser as a failed load, which is no error of ours."""

    def __init__(self, browser, link, viewport=LAPTOP, context=None, locale=ENGLISH, typed=()):
        self.context = context or browser.new_context(viewport=viewport, locale=locale, reduced_motion="reduce")
        self.context.set_default_timeout(PATIENCE * 1000)
        self.errors, self.urls = [], []
        self.page = self.context.new_page()
        self.page.on(
            "console",
            lambda line: line.type == "error" and "status of 4" not in line.text and self.errors.append(line.text),
        )
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.on("request", lambda request: self.urls.append(request.url))
        self.page.goto(link)
        super().__init__(typed)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.context.close()
        assert failure or not self.errors, self.errors

    def button(self, name):
        return self.page.get_by_role("button", name=self.reads(name, whole=True), exact=True)

    def click(self, *names):
        """A button takes no click until its last has been answered, though it may have new words by then."""
        for name in names:
            self.button(name).and_(self.page.locator(":not([aria-busy])")).click()

    def catch_up(self):
        """The page asks for news only a few times a second. After this it shows all that has happened."""
        self.page.evaluate("pageModule('/host/server.js').then((it) => it.look())")

    @contextmanager
    def overtaking(self, route, asking):
        """The answer to what `asking` asks for comes only after all that is done in this context."""
        self.page.evaluate(_HOLD, route)
        asking()
        self.page.evaluate("held")
        yield
        self.page.evaluate("release().then(() => pageModule('/host/server.js')).then(({ page }) => page.draw())")

    def open(self, section):
        self.page.get_by_role("navigation").get_by_role("link", name=self.reads(section)).click()

    def fill(self, label, text):
        self.typed.add(text)
        self.page.get_by_label(self.reads(label)).fill(text)

    def sees(self, text):
        self.page.get_by_text(self.reads(text)).first.wait_for()

    def download(self, name):
        with self.page.expect_download() as waiting:
            self.click(name)
        return waiting.value.path().read_bytes()

    def sheet(self, name):
        return list(csv.DictReader(io.StringIO(self.download(joined(" ", [t(name), "(CSV)"])).decode("utf-8-sig"))))

    def language_faults(self):
        """English, and text that does not fit, on a page that is in the made-up language."""
        return self.english() + self.cut_short() + (["The page is too wide."] if self.is_too_wide() else [])

    def is_too_wide(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
