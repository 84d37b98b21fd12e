import shutil
import subprocess
from contextlib import contextmanager

import pytest
from support import COMMAND

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        context.set_default_timeout(15_000)
        yield context.new_page()


@pytest.fixture
def reviewing():
    @contextmanager
    def serve(file, *options):
        command = [*COMMAND, "review", file, "--labeller=first", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                yield server, server.stdout.readline().split()[2].decode()
            finally:
                server.kill()

    return serve
