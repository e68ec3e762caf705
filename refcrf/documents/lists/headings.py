"""The headings that announce a bibliography."""

import re
import unicodedata

_LONGEST = 100

# The patterns match lower-case words without accents. A heading needs one of these,
_LIST_WORD = re.compile(
    r"bibliogra(ph|f)(y|ies?|ias?|ij?[ae]|i|i?en)|(web|sito|filmo|disco)gra(ph|f)(y|ie|ia)"
    r"|referen(ces?|cias?|ties?|ser|zen|ze|cje|slista|tielijst)|riferimenti|readings?|works"
    r"|\w*lit+erat(ure?|ura|uur|ury)(verzeichnis|list[ea]?|lijst|opgave|angaben|hinweise"
    r"|nachweise?|forteckning)?|publications|sources|quellen(verzeichnis)?|schrifttum|fonti"
    r"|fuentes|fontes|bronnen(lijst)?|zrodla|prameny|zdroj[eu]|viri|kall(or|forteckning|lista)?"
    r"|pismiennictwo|ouvrages|travaux|opere|obras|trabajos|trabalhos|werken?|opera|operum|libri"
    r"|librorum|editiones|библиографи(я|ческии)|литератур[аы]|источник(и|ов)"
    r"|(主要|参考|參考|引用|参照){0,4}(文献|文獻|书目|書目|资料|資料)(一覧|目録|目录|リスト|表)?"
)
# and may have only these beside it, so that "Literature review" announces nothing.
_QUALIFIER = re.compile(
    r"[^\W\d]{1,3}|\d+|[ivxl]+|(bibliogra|cit|cyt|ziti|geci|consul|sele|prim|se[ck]und|second"
    r"|gener|gera|essen|princip|recom|sugg|suger|utiliz|usad|verwend|benutz|ausgew|weiterf|wykorz"
    r"|wybran|pouzit|vyber|uporab|naveden|anvand|anford|o?tryck|gebruik|aangeh|impr|print|manus"
    r"|archi|(un)?publi|(un)?gedruck|electr|comple|addit|annot|critic|indicat|podmiot|przedmiot"
    r"|laudat|adhibit|использ|цитир|рекоменд|основн|дополнит)\w*|list[ae]?|lijst|elenco|seznam"
    r"|spis|wykaz|index|conspectus|список|verzeichnis|further|other|used|notes|online|choisie"
    r"|sommaire|scelta|delle|appendix|annexe|anhang"
)


def is_list_heading(text: str) -> bool:
    if len(text.strip()) > _LONGEST:
        return False
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.lower()))
    unspaced = re.sub(r"(?<=[\u3400-\u9fff])[\s・]+", "", plain.replace("ł", "l"))
    words = re.findall(r"\w+", unspaced)
    others = [word for word in words if not _LIST_WORD.fullmatch(word)]
    return len(others) < len(words) and all(map(_QUALIFIER.fullmatch, others))
