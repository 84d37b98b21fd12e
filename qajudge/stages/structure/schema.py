"""Rows that break the user's JSON Schema."""

import json
from collections.abc import Sequence
from pathlib import Path

from qajudge.config.options import option
from qajudge.errors import ConfigError
from qajudge.rows import JsonObject, Measurement, Reason, Row, stored_score
from qajudge.stages.base import Measured, Resources, Stage, Step


class Schema(Stage):
    name = "schema_violation"
    reasons = {name: "breaks the `--schema`."}
    turned_on_by = ("schema_file",)
    step = Step.VALIDATION

    schema_file: Path | None = option(
        None, "A JSON Schema that every row must meet.", key="schema", role="names", is_path=True
    )

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        from jsonschema import SchemaError, validators
        from referencing import Registry

        path = self.schema_file
        assert path is not None
        try:
            self._schema = json.loads(path.read_bytes())
            validator = validators.validator_for(self._schema)
            validator.check_schema(self._schema)
        except (OSError, ValueError, TypeError, SchemaError) as error:
            problem = getattr(error, "message", error)
            raise ConfigError(f"{path} is not a usable JSON Schema: {problem}") from None
        # With its default registry, jsonschema would fetch any address that a $ref names.
        self._validator = validator(self._schema, registry=Registry())

    def identity(self) -> str:
        return json.dumps(self._schema, sort_keys=True)

    def measure(self, rows: Sequence[Row]) -> Measured:
        from jsonschema.exceptions import best_match
        from referencing.exceptions import Unresolvable

        for row in rows:
            try:
                error = best_match(self._validator.iter_errors(_as_written(row.data)))
            except Unresolvable as missing:
                raise ConfigError(
                    f"{self.schema_file} refers to {missing.ref}, which is not in it. "
                    "Copy that part into its $defs."
                ) from None
            if error:
                detail = f"{error.json_path}: {error.message[:300]}"
                yield row, Measurement(findings=[Reason(self.name, detail)])


def _as_written(data: JsonObject) -> JsonObject:
    """The row without an earlier run's score, which the user's schema knows nothing of."""
    if not stored_score(data):
        return data
    metadata = {key: value for key, value in data["metadata"].items() if key != "judge_score"}
    rest = {key: value for key, value in data.items() if key != "metadata"}
    return rest | {"metadata": metadata} if metadata else rest
