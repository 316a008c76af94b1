import re
import signal

import requests

from tests.operations.homes import PASSWORD, Api


def test_a_new_home_is_served_safely_and_keeps_edits_over_a_restart(new_home):
    home = new_home()
    refused = home.attempt("simulate", "default_blade", "default_blaster")
    assert refused.returncode and "spinforge setup" in refused.stderr and "Traceback" not in refused.stderr

    server = home.serve()
    browser = requests.Session()
    link = re.search(r"one-time link: (\S+)", server.log.read_text())[1]
    page = browser.get(link)
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert browser.get(server.url + re.search(r'href="(/static/\S+base.css)"', page.text)[1]).ok
    assert browser.get(f"{server.url}/healthz", headers={"Host": "elsewhere.example"}).status_code == 400
    assert "There is nothing at this address" in browser.get(f"{server.url}/nowhere/").text
    assert (home.folder / "secret_key").stat().st_mode & 0o077 == 0

    account = {"username": "founder", "password1": PASSWORD, "password2": PASSWORD}
    assert browser.post(link, {**account, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}).history
    api = Api(server.url, home.run("token", "founder").splitlines()[-1])
    assert api.patch("content/weapon/basic_blade", json={"version": 1, "base_damage": 9}).ok

    taken = home.attempt("serve", "--port", server.port)
    assert taken.returncode and "Cannot listen" in taken.stderr and "Traceback" not in taken.stderr
    server.send_signal(signal.SIGTERM)
    assert server.wait(30) == 0

    server = home.serve("--no-worker", port=server.port)
    assert "one-time link" not in server.log.read_text()
    assert api.get("content/weapon/basic_blade").json()["base_damage"] == 9


def test_a_new_home_gets_the_database_that_the_migrations_would_make(new_home):
    """So a migration may not add rows or SQL that the models know nothing of."""
    describe = """
        from django.db import connection
        cursor, look, tables = connection.cursor(), connection.introspection, {}
        for table in look.table_names():
            columns = [(c.name, c.type_code, c.null_ok, c.default) for c in look.get_table_description(cursor, table)]
            rules = [sorted(rule.items()) for rule in look.get_constraints(cursor, table).values()]
            cursor.execute(f'SELECT COUNT(*) FROM "{table}"')
            tables[table] = sorted(columns), sorted(map(str, rules)), cursor.fetchone()
        {name: table for name, table in tables.items() if not name.startswith(("auth_", "django_content"))}
    """
    made, migrated = new_home(), new_home()
    made.evaluate("from workshop.site.backups.database import create_tables\ncreate_tables()")
    migrated.run("migrate", "--skip-checks")
    assert made.evaluate(describe) == migrated.evaluate(describe)
