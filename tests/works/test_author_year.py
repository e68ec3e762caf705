"""Which entry a citation names. Most entries have no labels, as if the model had missed them."""

import re

import pytest

from refcrf.core.name import Name
from refcrf.core.work import Work
from refcrf.works.bibliography import Bibliography
from refcrf.works.text.author_year import author_year_citations

ENTRIES = {
    "colville": "Colville, Harriet. 1998. Crossing Places. Oxford: Clarendon Press.",
    "colville01": "———. 2001. Fords. London: Methuen.",
    "colville02": "______. Weirs. London: Methuen, 2002.",
    "tolA": "Tolhurst, M. (2004a). Tides. Coastal Studies, 3, 1–9.",
    "tolB": "Tolhurst, M. (2004b). Currents. Coastal Studies, 4, 1–9.",
    "tolTwo": "Tolhurst, M., & Adeyemi, K. (2006). Sand. Coastal Studies, 5, 1–9.",
    "tolMany": "Tolhurst M, Okafor A, Lindqvist B. Silt. Coastal Studies. 2006;6:10-19.",
    "tolOne": "Tolhurst, M.S. 2006. Mud. Leeds: Maney.",
    "berg": "van den Berg, J. 1987. Dijken. Leiden: Brill.",
    "groot": "Groot, Anna de. 1990. Sluizen. Leiden: Brill.",
    "alembert": "D’Alembert, Jean. 1752. Essai sur les fluides. Paris: David.",
    "garcia": "García Olmedo, Inés. 2010. Vados. Madrid: Gredos.",
    "muller": "Müller-Lüdenscheidt, Karl (1978): Furten. Kiel: Mühlau.",
    "who": "World River Organization. 2015. Safe Fords. Geneva.",
    "inpa": "Instituto Nacional de Pontes Antigas. Relatório. Lisboa, 2012.",
    "embra": "Empresa Brasileira de Travessias. Balsas. Brasília, 2009.",
    "brasil": "BRASIL. Ministério dos Transportes. Hidrovias. Brasília, 2011.",
    "title": "TRAVESSIAS perigosas no Sul. O Diário, Porto, 3 maio 2016.",
    "old": "Aubrac, Hélène. [1867] 1976. Le Cœur de l’Isère. Genève: Droz.",
    "undated": "Okafor, A. (n.d.). Ferries. https://example.org/2020/ferries",
    "soon": "Okafor, A. (in press). Rafts. Coastal Studies.",
    "smithJ": "Smith, John. 1999. Locks. York: Ebor.",
    "smithR": "Smith, Ruth. 1999. Canals. York: Ebor.",
    "paper": "El Correo, 3/5/2016.",
    "paperLater": "El Correo. “Paro de lanchas.” 14 de mayo de 2016.",
    "whole": "The Harbour Gazette (Leeds).",
    "survey": "INH. Anuario de vados, 2001-2004. Lima.",
    "first": "Berit Lindqvist, Vadställen, Stockholm, Norstedt, 1971.",
    "pl": "Zawadzki, Piotr. 1995. Brody. Kraków: Znak.",
    "plWoman": "Wilczyńska, Ewa. 1996. Mosty. Kraków: Znak.",
    "cs": "Bartůněk, Jan. 1980. Brody. Praha: Academia.",
    "csMan": "Doležal, Jan. 1981. Jezy. Praha: Academia.",
    "csWoman": "Doležalová, Eva. 1981. Mosty. Praha: Academia.",
    "ru": "Соколов А. В. Броды и мосты. М.: Наука, 1985.",
    "ruAdjective": "Ольшанский И. П., Громова Т. А. Паромы. Л.: Наука, 1986.",
    "zh": "王立新．河流与城市［M］．北京：商务印书馆，2004．",
    "zhMany": "陈晓东，李文，赵明．渡口研究［J］．地理学报，2008，12(3)：1-9．",
    "ja": "山本一郎（1999）『渡し場の歴史』岩波書店。",
    "jaTwo": "森田花子・川口健（2003）『橋の文化』筑摩書房。",
}


NAMES = {
    "tolTwo": "Tolhurst, M.; Adeyemi, K.",
    "tolMany": "Tolhurst, M.; Okafor, A.; Lindqvist, B.",
    "tolOne": "Tolhurst, M. S.",
    "smithJ": "Smith, John",
    "smithR": "Smith, Ruth",
}


def names_of(entry):
    return [Name.person(*name.split(", ")) for name in NAMES.get(entry, "").split("; ") if name]


@pytest.fixture(scope="module")
def cited():
    listed = Bibliography(
        [Work(text, id=name, names=names_of(name)) for name, text in ENTRIES.items()]
    )

    def cited(text):
        """The text with each citation as {its text|problem and entries}."""
        for found in reversed(list(author_year_citations(text, [listed]))):
            verdict = " ".join([found.problem, *(work.id for work in found.works)]).strip()
            own = text[found.start : found.end]
            text = f"{text[: found.start]}{{{own}|{verdict}}}{text[found.end :]}"
        return text

    return cited


FORMS = """
As {Colville (1998, 12)|colville} says, and {Colville’s (2001: 3–4)|colville01} map shows.
It is so (see {COLVILLE, 1998|colville}, p. 12; {colville 2002|colville02}).
It is so ({Colville 1998|colville}: 12, {2001|colville01}; {2002|colville02}).
It is so ({Colville 1998|colville}, p. 1970), as in {Colville 2001|colville01}.
In {Colville [1998]|colville} and in {Colville (2001|colville01} and {2002|colville02}).
It is so ({Tolhurst 2004a|tolA}, {b|tolB}) or ({Tolhurst, 2004b|tolB},{a|tolA}, 7).
It is so ({Tolhurst 2004a|tolA}, a study of tides).
({Tolhurst & Adeyemi, 2006|tolTwo}; {Tolhurst et al., 2006|tolMany}; {Tolhurst 2006|tolOne})
({TOLHURST; ADEYEMI, 2006|tolTwo}; {TOLHURST; OKAFOR; LINDQVIST, 2006|tolMany})
{Tolhurst u. a. (2006)|tolMany}, {Tolhurst and colleagues (2006)|tolMany}
{Tolhurst (et al. 2006)|tolMany} and {Tolhurst y Adeyemi (2006)|tolTwo}
{Van den Berg (1987)|berg}, {Berg (1987)|berg}, {De Groot (1990)|groot} ({de Groot 1990|groot})
Selon {d’Alembert (1752)|alembert}, la thèse de {Colville (1998)|colville} ne tient pas.
({García Olmedo 2010|garcia}; {Garcia 2010|garcia}; {Muller-Ludenscheidt 1978|muller})
Das ist {Müller-Lüdenscheidts (1978)|muller} These.
({World River Organization [WRO], 2015|who}; {WRO 2015|who}; {INPA, 2012|inpa})
({Embratra, 2009|embra}; {Brasil, 2011|brasil}; {Ministério dos Transportes 2011|brasil})
({El Correo, 14/5/16|paperLater}; {El Correo, 3 May 2016|paper})
({Harbour Gazette, 2 June 1921|whole})
({INH 2001|survey}, {2003|survey}), as {Instituto Nacional de Hidrología (2002)|survey} has it
({TRAVESSIAS..., 2016|title})
({Aubrac 1867/1976|old}; {Aubrac [1867] 1976|old}; {Aubrac 1976 [1867]|old}; {Aubrac 1867|old})
({Aubrac, trans. 1976|old}; {Okafor, n.d.|undated}; {Okafor, in press|soon})
(J. {Smith 1999|smithJ}; {Smith, R., 1999|smithR}), as Ruth {Smith (1999)|smithR} has it
({Lindqvist 1971|first}; {Tolhurstet al.2006|tolMany}; {Tolhurst, 2004 b|tolB})
Colville thinks that “fords made the towns” ({1998|colville}, 12).
{Colville’s Crossing Places (1998)|colville} is the first.
Według {Zawadzkiego (1995)|pl} i u {Wilczyńskiej (1996)|plWoman}, za {Colville’em (1998)|colville}
Podle {Bartůňka (1980)|cs}, {Doležala (1981)|csMan} a {Doležalové (1981)|csWoman}
Po {Tolhurstu in Adeyemiju (2006)|tolTwo}
По мнению {Соколова (1985)|ru} и {Ольшанского и Громовой (1986)|ruAdjective}
Это так [{Соколов 1985|ru}: 12; {Ольшанский, Громова, 1986|ruAdjective}].
正如{王立新（2004）|zh}和{陈晓东等（2008）|zhMany}所说（{王立新，2004|zh}）。
これは{山本（1999）|ja}や{森田・川口（2003）|jaTwo}が示した（{山本 1999|ja}: 12）。
"""

DOUBTS = """
It is so ({Smith 1999|ambiguous smithJ smithR}; {Tolhurst 2004|ambiguous tolA tolB}).
It is so ({Lindqvist 1972|year first}; {Tolhurst 2004c|year tolA tolB}).
It is so ({Colvile 1998|spelling colville}), and {Colvilles (1998)|spelling colville} has it.
It is so ({Tolhurst and Adeyami 2006|spelling tolTwo}; {Tolhust & Adeyemi 2006|spelling tolTwo}).
It is so ({García Almedo 2010|spelling garcia}).
It is so ({Tolhurts et al. 2006|spelling tolMany}; {Tolhurts & Hargreaves 2006|unlisted}).
It is so ({Hargreaves 1998|unlisted}, {2003|unlisted}; {Colville 1950|unlisted}).
It is so ({Hargreaves & Colville 1998|spelling colville}).
It is so ({Colville & Hargreaves 1998|spelling colville}).
Colville disagrees with {Hargreaves (1998)|unlisted}.
Colville was in Leeds in 1998, after the war (1939–1945) and the flood (May 2001).
The census (in 2011) and Figure 2 (2004) say so, as did Colville (1950–2001).
So said John Smith (1867–1940) of the Second Duma (December 17, 1995).
It is so ({Lindqvist 1961|year first}; {Colville 1988|year colville}).
As {Quayle (2012)|unlisted} says
"""


@pytest.mark.parametrize("expected", (FORMS + DOUBTS.lstrip()).strip().splitlines())
def test_citations(cited, expected):
    assert cited(re.sub(r"{|\|[^}]*}", "", expected)) == expected
