<?xml version="1.0" encoding="UTF-8"?>
<!-- index.xml explains the notation and each kind of word. -->
<language code="ja" name="Japanese">
  <others>ほか, 他, ら</others>
  <conjunction>と</conjunction>
  <editor>編, 編著, 編集, 監修</editor>
  <translator>訳, 翻訳</translator>
  <after-author>著</after-author>
  <same-author ambiguous="yes">同</same-author>
  <in>所収</in>
  <see>参照</see>
  <ibidem>同上, 同前, 同書</ibidem>
  <op-cit>前掲, 前掲書</op-cit>
  <op-cit is="part">前掲論文</op-cit>
  <note>注, 註</note>
  <hereafter>以下</hereafter>
  <page>頁, ページ</page>
  <volume>巻</volume>
  <issue>号</issue>
  <edition>版</edition>
  <undated>発行年不明</undated>
  <forthcoming>印刷中, 近刊</forthcoming>
  <accessed>閲覧, アクセス</accessed>
  <genre is="thesis">学位, 博士, 修士</genre>
  <genre is="dataset">データ</genre>
  <genre is="computerProgram">ソフトウェア</genre>
  <genre is="report">報告</genre>
  <heading>文献, 資料, 書目</heading>
  <heading-qualifier>主要, 参考, 引用, 参照, 一覧, 目録, リスト, 表</heading-qualifier>
  <abbreviations>略号, 略語</abbreviations>
  <prose>です, ます, である, した。, いる。, する。, 以下</prose>
</language>
