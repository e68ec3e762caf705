<?xml version="1.0" encoding="UTF-8"?>
<!-- index.xml explains the notation and each kind of word. -->
<language code="ru" name="Russian">
  <others>и др., и другие, и соавт*, с соавт*</others>
  <conjunction>и</conjunction>
  <particle>ван, де, фон</particle>
  <editor>ред., под ред., под общ. ред., под редакцией, отв. ред., сост.</editor>
  <translator>пер., перевод</translator>
  <role is="editor">ред*</role>
  <role is="translator">перев*, пер.</role>
  <same-author>он же, она же, они же, его же, её же, ее же</same-author>
  <preposition>в, о, на, по, из, с, к</preposition>
  <in>в кн., в сб.</in>
  <see>см. (также), ср.</see>
  <ibidem>там же</ibidem>
  <op-cit>указ. соч., цит. соч., ук. соч.</op-cit>
  <note>прим., примеч., сноска</note>
  <above>выше</above>
  <hereafter>далее, здесь и далее, в дальнейшем</hereafter>
  <quoted-in>цит. по, цитируется по, приводится по</quoted-in>
  <page>с., стр.</page>
  <following>и сл., и след., и далее</following>
  <volume>т., том</volume>
  <part>ч., часть, кн.</part>
  <issue>вып., выпуск</issue>
  <unit is="chapter">гл., глава</unit>
  <unit is="column">стб.</unit>
  <edition v3="yes">*изд*</edition>
  <revised>перераб*, доп., испр*</revised>
  <other-edition is="original">перв*, оригин*</other-edition>
  <other-edition is="reprint">репр*, переизд*, перепеч*</other-edition>
  <other-edition is="translation">перев*</other-edition>
  <ordinal is="1">первое</ordinal>
  <ordinal is="2">второе</ordinal>
  <ordinal is="3">третье</ordinal>
  <ordinal is="4">четвёртое</ordinal>
  <ordinal is="5">пятое</ordinal>
  <ordinal is="6">шестое</ordinal>
  <ordinal is="7">седьмое</ordinal>
  <ordinal is="8">восьмое</ordinal>
  <ordinal is="9">девятое</ordinal>
  <ordinal is="10">десятое</ordinal>
  <ordinal-ending>-е, -й, -я</ordinal-ending>
  <month is="1">январь, января, янв.</month>
  <month is="2">февраль, февраля, февр., фев.</month>
  <month is="3">март, марта, мар.</month>
  <month is="4">апрель, апреля, апр.</month>
  <month is="5">май, мая</month>
  <month is="6">июнь, июня, июн.</month>
  <month is="7">июль, июля, июл.</month>
  <month is="8">август, августа, авг.</month>
  <month is="9">сентябрь, сентября, сент., сен.</month>
  <month is="10">октябрь, октября, окт.</month>
  <month is="11">ноябрь, ноября, нояб., ноя.</month>
  <month is="12">декабрь, декабря, дек.</month>
  <season>весна, лето, осень, зима</season>
  <undated>б. г., б. д.</undated>
  <forthcoming>в печати</forthcoming>
  <accessed>(дата) обращения</accessed>
  <available>режим доступа</available>
  <genre is="thesis">дис., дисс*, автореф*</genre>
  <genre is="dataset">данных</genre>
  <genre is="computerProgram">программа</genre>
  <genre is="report">отчёт*, отчет*</genre>
  <genre is="manuscript">рукопись</genre>
  <genre is="letter">личное сообщение</genre>
  <genre is="preprint">препринт</genre>
  <genre is="patent">патент, пат.</genre>
  <meeting>конференц*</meeting>
  <statute>(федеральный) закон, указ, постановление</statute>
  <heading>библиография, библиографический, литература, литературы, источники, источников</heading>
  <heading-qualifier>использ*, цитир*, рекоменд*, основн*, дополнит*, список</heading-qualifier>
  <subheading>книги, статьи, монографии, исследования, периодика, рукописи</subheading>
  <abbreviations>сокращения, сокращений</abbreviations>
  <prose>что, это, был, была, были, было, является, являются, котор*</prose>
  <prose-opening>См.</prose-opening>
  <figure>Рис., Рисунок, Табл., Таблица</figure>
  <before-year>году, года</before-year>
  <event>договор, мир, битва, война, конституция</event>
  <name-ending>a, e, ego, em, emu, ey, i, im, ogo, om, omu, oy, u, uyu, y, ya, ykh, ym,
    yu</name-ending>
  <nominative-ending>iy, yy, oy, aya, a</nominative-ending>
  <compound-start>социально, русско, историко, научно, учебно</compound-start>
  <common>что, это, как, не, на, по, в, и</common>
  <quoting>цитируя</quoting>
</language>
