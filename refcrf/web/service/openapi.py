"""The service's description in OpenAPI 3.1."""

from importlib.metadata import version
from typing import Any

from refcrf.export import MEDIA_TYPES
from refcrf.pipeline.options import Option
from refcrf.web.service.grobid import BIBTEX
from refcrf.web.service.messages import MAX_REFERENCES, MULTIPART, URL_ENCODED
from refcrf.web.service.options import offered

Json = dict[str, Any]

_STRING = {"type": "string"}
_STRINGS = {"type": "array", "items": _STRING, "maxItems": MAX_REFERENCES}
_XML = "application/xml"
_UPLOAD = {
    "type": "object",
    "properties": {"file": {"type": "string", "contentMediaType": "application/octet-stream"}},
    "required": ["file"],
}
_GROBID_OPTIONS = {
    "includeRawCitations": {"enum": ["0", "1"], "description": "1 adds each reference's text."},
    "consolidateCitations": {
        "type": "string",
        "description": "With serve --lookup: 1 adds Crossref's fields, 2 the DOI alone.",
    },
}


def description(max_body: int) -> Json:
    refusals = {
        "400": _response("A bad request. The text gives the cause, and the line if there is one."),
        "413": _response(f"More than {max_body:,} bytes or {MAX_REFERENCES:,} references."),
        "503": _response("The queue is full. Try again."),
    }

    def post(summary: str, bodies: Json, responses: Json, command: str = "") -> Json:
        content = {media_type: {"schema": schema} for media_type, schema in bodies.items()}
        options = offered(command).items() if command else ()
        operation = {
            "summary": summary,
            "parameters": [_parameter(name, option) for name, option in options],
            "requestBody": {"required": True, "content": content},
            "responses": responses | refusals,
        }
        return {"post": operation}

    def grobid(summary: str, fields: Json, *media_types: str) -> Json:
        schema = {"type": "object", "properties": fields, "required": list(fields)[:1]}
        responses = {
            "200": _response("TEI in GROBID's shape, unless Accept asks otherwise.", *media_types),
            "204": {"description": "Nothing could be read."},
        }
        return post(summary, dict.fromkeys((URL_ENCODED, MULTIPART), schema), responses)

    people = grobid("Split a list of names into people.", {"names": _STRING}, _XML)
    paths = {
        "/annotate": post(
            "Label the references of a TEI, JATS or Word file.",
            {_XML: _STRING, MULTIPART: _UPLOAD},
            {"200": _response("The same bytes, with tags.", _XML)},
            "annotate",
        ),
        "/parse": post(
            "Turn text, a JSON list, TEI, JATS or Word into records.",
            {
                "text/plain": _STRING,
                "application/json": _STRINGS,
                _XML: _STRING,
                MULTIPART: _UPLOAD,
            },
            {"200": _response("The format that `to` names.", *MEDIA_TYPES.values())},
            "parse",
        ),
        "/api/processCitation": grobid(
            "Parse one reference.", {"citations": _STRING, **_GROBID_OPTIONS}, _XML, BIBTEX
        ),
        "/api/processCitationList": grobid(
            "Parse a list of references.", {"citations": _STRINGS, **_GROBID_OPTIONS}, _XML, BIBTEX
        ),
        "/api/processCitationNames": people,
        "/api/processHeaderNames": people,
        "/api/isalive": _get("Whether the service runs.", _response("true")),
        "/api/health": _get("Whether it is ready.", _response("An object.", "application/json")),
        "/api/version": _get("refcrf's version.", _response("An object.", "application/json")),
    }
    info = {"title": "refcrf", "version": version("refcrf")}
    return {"openapi": "3.1.0", "info": info, "paths": paths}


def _get(summary: str, response: Json) -> Json:
    return {"get": {"summary": summary, "responses": {"200": response}}}


def _response(meaning: str, *media_types: str) -> Json:
    return {"description": meaning, "content": {name: {} for name in media_types or ["text/plain"]}}


def _parameter(name: str, option: Option) -> Json:
    schema: Json = {"type": "boolean" if option.is_flag else "string"}
    if option.choices:
        schema["enum"] = list(option.choices)
    if option.repeats:
        schema = {"type": "array", "items": schema}
    return {"name": name, "in": "query", "description": option.help, "schema": schema}
