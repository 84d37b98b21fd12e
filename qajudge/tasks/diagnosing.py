"""What can run on this machine."""

from typing import Any

from qajudge.config.options import options_of
from qajudge.config.settings import declared_options
from qajudge.models.diagnosis import diagnose
from qajudge.rows import JsonObject
from qajudge.tasks.session import Session


def doctor(**settings: Any) -> JsonObject:
    """The stages, with what turns each on, and the back ends, with what each lacks."""
    chosen = Session(**settings).settings
    options = declared_options(chosen.stages)
    stages: JsonObject = {}
    for kind in chosen.stages:
        stages[kind.name] = {
            "on": kind.applies(chosen) or stages.get(kind.name, {}).get("on", False),
            "package": kind.__module__.partition(".")[0],
            "turned_on_by": [options[name].spelling for name in kind.turned_on_by],
            "options": [declared.key for declared in options_of(kind).values()],
            "codes": list(kind.codes),
        }
    return {"stages": stages} | diagnose(chosen)
