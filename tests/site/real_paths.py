"""Real values for the arguments in the API's paths, from the table of routes."""

import re

from tests.site.routes import routes
from tests.site.world import World
from workshop.site.api import api


def in_a_new_world():
    """By operation, such as `GET /api/v1/builds/{pk}`: the token of someone who may call it, and its arguments.

    Deleting is left out, since it would take away what the others name.
    """
    world, operations = World(), {}
    table = [route for route in routes(world) if route.is_api and route.who and route.method != "DELETE"]
    paths = api.get_openapi_schema()["paths"]
    for template, methods in paths.items():
        pattern = re.compile(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", template))
        for route in table:
            found = pattern.fullmatch(route.path)
            if found and route.method.lower() in methods and (route.path == template or route.path not in paths):
                token = world.tokens["player" if "player" in route.who else route.who[-1]]
                operations.setdefault(f"{route.method} {template}", (token, list(found.groupdict().items())))
    return {name: operation for name, operation in operations.items() if "/content/" not in name}
