"""Invents CSL records from a language's stock."""

import random
import re
from collections.abc import Mapping
from typing import Any

from anyascii import anyascii

from data.rebuild.csl.parts import Parts
from data.rebuild.enrichment import Record
from refcrf.training.recipe.stock import Stock, is_usable

_TYPES = {
    "book": 25,
    "chapter": 19,
    "article-journal": 25,
    "article-newspaper": 5,
    "paper-conference": 4,
    "thesis": 5,
    "report": 4.5,
    "dataset": 1.5,
    "software": 1,
    "webpage": 4,
    "legal_case": 2,
    "legislation": 1.5,
    "manuscript": 2.5,
}
_ROMAN = ("I", "II", "III", "IV", "VI", "IX", "XII", "XIV", "XIX", "XXIII", "XXXVI", "XLI", "LXXV")


class Cataloguer(Parts):
    """A record's `inner` has the labels of texts that share a variable with something else."""

    def __init__(
        self, language: str, stocks: Mapping[str, Stock], real: list[Record], chance: random.Random
    ) -> None:
        super().__init__(language, stocks, chance)
        self.real = [
            record
            for record in real
            if record["language"] == language
            and is_usable("book", record["title"])
            and not re.search(r"\d$", record.get("container-title", ""))
        ]

    def record(self) -> Record:
        record = self._real() if self.real and self._may(0.25) else self._invented()
        for variable in ("publisher", "publisher-place", "page", "author", "issued"):
            if self._may(0.2 if variable == "publisher" else 0.03):
                record.pop(variable, None)
        title = record["title"]
        short = re.split(r"(?<=\w{3})[.:?,] | [:(]|：", title)[0]
        record["title-short"] = " ".join(short.split()[: self.chance.choice((3, 4, 9, 9))])
        if "en" in self.stocks and self.language != "en" and self._may(0.035):
            translation = self.chance.choice(self.stocks["en"].lists["article"])
            record |= {"title": f"{title} [{translation}]", "inner": {"translated": translation}}
        if self.language == "ru" and self._may(0.6 if "inner" in record else 0.04):
            record = _romanised(record)
        return record

    def _real(self) -> Record:
        record = dict(self.chance.choice(self.real))
        for variable in ("volume", "issue", "page", "collection-number"):
            if not re.fullmatch(r"[\dIVXL]+([-–/]\d+)?", record.get(variable, "")):
                record.pop(variable, None)
        if not is_usable("series", record.get("collection-title", "")):
            record.pop("collection-title", None)
        for role in record.keys() & {"author", "editor"}:
            record[role] = list(map(_with_particle, record[role]))
        if record.get("editor") == record.get("author"):
            record.pop("author", None)
        if "collection-number" in record:
            record.pop("volume", None)
        return record

    def _invented(self) -> Record:
        kind = self.chance.choices(list(_TYPES), list(_TYPES.values()))[0]
        old = kind in ("book", "manuscript", "article-journal") and self._may(0.15)
        new = kind in ("dataset", "software", "webpage") or self._may(0.5)
        year = self.chance.randint(*(1600, 1945) if old else (1995, 2025) if new else (1930, 2010))
        record = {
            "type": kind,
            "language": self.language,
            "author": self._authors(0.45 if kind in ("report", "dataset", "webpage") else 0.03),
            "title": self._title("article" if re.search("article|paper|chap", kind) else "book"),
            "issued": {"date-parts": [[year]]},
        }
        record |= getattr(self, "_" + kind.replace("-", "_"))(year)
        online = {"webpage": 1, "dataset": 0.9, "software": 0.9, "report": 0.4}
        if self._may(online.get(kind, 0.15 if year > 1990 else 0.02)):
            record |= self._link(kind)
        return {variable: value for variable, value in record.items() if value}

    def _volume(self, year: int) -> Record:
        """What a book has, and a chapter has of its book."""
        series = {"collection-title": self._entry("series")}
        series |= self._some(0.75, {"collection-number": str(self._number(30, 250))})
        original = {"original-date": {"date-parts": [[year - self._number(30, 200)]]}}
        first = {"original-publisher": "publisher", "original-publisher-place": "place"}
        original |= self._some(0.5, {key: self._entry(name) for key, name in first.items()})
        return (
            self._imprint("publisher")
            | self._some(0.14, series)
            | self._some(0.12, {"edition": str(self._number(3, 9) + 1)})
            | self._some(0.08, {"volume": str(self._number(4, 12))})
            | self._some(0.08, {"translator": self._persons()[:2]} | self._some(0.4, original))
            | self._some(0.05, original)
        )

    def _book(self, year: int) -> Record:
        isbn = f"978-{self._number(9)}-{self._number(999):03}-{self._number(99999):05}-{year % 10}"
        return (
            self._volume(year)
            | self._some(0.22, {"editor": self._persons()} | self._some(0.7, {"author": None}))
            | self._some(0.3, {"number-of-pages": str(self._number(700) + 40)})
            | self._some(0.2 * (year > 1975), {"ISBN": isbn})
        )

    def _chapter(self, year: int) -> Record:
        host = {"container-title": self._title("booktitle"), "page": self._pages()}
        return self._volume(year) | host | self._some(0.85, {"editor": self._persons()})

    def _article_journal(self, year: int) -> Record:
        issue = self._number(4, 4, 12, 150)
        volume = self.chance.choice(_ROMAN) if self._may(0.06) else str(self._number(40, 140))
        return (
            {"container-title": self._entry("journal"), "page": self._pages()}
            | self._some(0.87, {"volume": volume})
            | self._some(0.7, {"issue": f"{issue}-{issue + 1}" if self._may(0.07) else str(issue)})
            | self._some(0.2, {"issued": self._day(year, self.chance.choice((2, 2, 3)))})
        )

    def _article_newspaper(self, year: int) -> Record:
        paper = {"container-title": self._entry("newspaper", "journal"), "issued": self._day(year)}
        page = self._some(0.5, {"page": str(self._number(30))})
        return paper | page | self._some(0.15, {"author": None})

    def _paper_conference(self, year: int) -> Record:
        meeting = self._entry("meeting", "booktitle")
        if self._may(0.3):
            return {
                "event": meeting,
                "event-place": self._entry("place"),
                "issued": self._day(year),
            }
        title = self.chance.choice((meeting, f"{self._entry('book')}. {meeting}"))
        return self._chapter(year) | {"container-title": title} | self._some(0.5, {"editor": None})

    def _thesis(self, year: int) -> Record:
        thesis = {"author": [self._person()], "genre": self._entry("thesis-word")}
        extent = self._some(0.3, {"number-of-pages": str(self._number(400) + 60)})
        return self._imprint("university", "body") | thesis | extent

    def _report(self, year: int) -> Record:
        number = self._some(0.6, {"number": self._word("report-number")})
        return self._imprint("body") | self._some(
            0.7, {"genre": self._entry("report-word")} | number
        )

    def _dataset(self, year: int) -> Record:
        publisher = self._word("data-archive") if self._may(0.6) else self._entry("body")
        genre = self._some(0.6, {"genre": self._entry("dataset-word")})
        return (
            {"publisher": publisher} | genre | self._some(0.3, {"version": self._word("version")})
        )

    def _software(self, year: int) -> Record:
        name = max(re.findall(r"\w+", self._entry("article")), key=len, default="").title()
        title = self.chance.choice((name, f"{name}: {self._entry('subtitle', 'book')}"))
        program = {"title": title, "genre": self._entry("software-word")}
        return self._dataset(year) | program | self._some(0.7, {"version": self._word("version")})

    def _webpage(self, year: int) -> Record:
        site = {
            "title": self._title("article"),
            "container-title": self._entry("newspaper", "journal"),
        }
        return (
            self._some(0.5, site)
            | self._some(0.4, {"issued": self._day(year)})
            | self._some(0.15, {"issued": None})
            | self._some(0.2, {"author": None})
        )

    def _legal_case(self, year: int) -> Record:
        one, other = (self._entry(self.chance.choice(("surname", "surname", "body"))) for _ in "12")
        case = {
            "author": None,
            "title": f"{one} {self._word('versus')} {other}",
            "container-title": self._word("reporter"),
            "page": str(self._number(999)),
        }
        return (
            case
            | self._some(0.8, {"volume": str(self._number(4, 500))})
            | self._some(0.7, {"authority": self._word("court")})
            | self._some(0.3, {"number": self._word("docket"), "issued": self._day(year)})
        )

    def _legislation(self, year: int) -> Record:
        statute = {"author": None, "title": self._entry("statute", "book")}
        gazette = {"container-title": self._word("gazette"), "page": str(self._number(2500))}
        return statute | self._some(0.5, gazette | self._some(0.5, {"issued": self._day(year)}))

    def _manuscript(self, year: int) -> Record:
        collection, shelfmark = self._entry("collection"), self._word("shelfmark")
        place = {
            "archive_location": f"{collection}, {shelfmark}",
            "inner": {"collection": collection},
        }
        return (
            {"archive": self._entry("repository"), "archive_location": shelfmark}
            | self._some(0.6 * bool(collection), place)
            | self._some(0.4, {"archive-place": self._entry("city-name")})
            | self._some(0.5, {"issued": self._day(year)})
            | ({"author": [self._person()]} | self._some(0.3, {"author": None}))
        )


def _with_particle(person: dict[str, str]) -> dict[str, str]:
    if found := re.fullmatch("(.+?) ([a-z ]+)", person.get("given", "")):
        return person | {"given": found[1], "dropping-particle": found[2]}
    return person


def _romanised(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _romanised(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_romanised, value))
    return re.sub("[А-яЁё]+", lambda m: anyascii(m[0]), value) if isinstance(value, str) else value
