import io
import json
import signal
from unittest.mock import patch

import pytest
from django.core.management import call_command
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import sync_playwright

from tests.browser import CHROMIUM, launch
from tests.workspace import PASSWORD, Workspace

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would every process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        uses = {"db", "transactional_db", "workspace"} & set(item.fixturenames)
        if uses or item.get_closest_marker("django_db"):
            item.add_marker(pytest.mark.stateful)


@pytest.fixture
def home(settings, tmp_path_factory):
    """A data folder that no other test has written to."""
    settings.HOME = tmp_path_factory.mktemp("home")
    return settings.HOME


@pytest.fixture
def command(db, home):
    """Runs a command in this process, and returns what its `--json` prints."""

    def command(*args):
        out = io.StringIO()
        call_command(*map(str, args), "--json", stdout=out, stderr=io.StringIO())
        return json.loads(out.getvalue())

    return command


@pytest.fixture
def work_off(db, home):
    """Does in this process what a worker would: every job that is due."""
    from curation.jobs import queue, running

    def work_off():
        while due := queue.due():
            running.execute(running.Run(running.claim(due[0])))

    return work_off


@pytest.fixture
def curator(django_user_model):
    return django_user_model.objects.create_user("carla", is_superuser=True)


@pytest.fixture
def web(client, curator, home):
    """A client that is logged in as a curator."""
    client.force_login(curator)
    return client


@pytest.fixture
def member(django_user_model):
    """Makes an account with a role."""
    from curation.models import Membership

    def member(username, role="annotator"):
        user = django_user_model.objects.create_user(username, password=PASSWORD)
        Membership.objects.create(user=user, role=role)
        return user

    return member


@pytest.fixture
def sample(command):
    """Without its audio files, which take most of the time to load it."""
    from curation.models import Corpus

    with patch("modeling.experiments.sample.write_voices"):
        command("sample")
    return Corpus.objects.get(is_sample=True)


@pytest.fixture
def workspace(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("workspace")) as workspace:
        yield workspace


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


@pytest.fixture
def new_page(browser):
    """Opens a page with cookies of its own. A script error or a refused script fails the test."""
    contexts, errors = [], []

    def new_page(**options):
        contexts.append(browser.new_context(viewport={"width": 1360, "height": 900}, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(30_000)
        page.on("pageerror", errors.append)
        page.on("console", lambda m: "Content Security Policy" in m.text and errors.append(m.text))
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()
