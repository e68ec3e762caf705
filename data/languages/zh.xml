<?xml version="1.0" encoding="UTF-8"?>
<!-- index.xml explains the notation and each kind of word. -->
<language code="zh" name="Chinese">
  <others>等, 等人</others>
  <conjunction>和, 与, 與, 及</conjunction>
  <editor>编, 編, 主编, 主編, 编著</editor>
  <translator>译, 譯</translator>
  <after-author>著</after-author>
  <in>载, 載, 收入</in>
  <see>参见, 參見, 见, 見</see>
  <ibidem>同上, 同前, 同书, 同書</ibidem>
  <op-cit>前揭, 前揭书, 前揭書, 前引, 前引书, 前引書</op-cit>
  <op-cit is="part">前引文, 前揭文</op-cit>
  <note>注, 註</note>
  <hereafter>以下简称, 以下簡稱, 下称, 下稱</hereafter>
  <quoted-in>转引自, 轉引自</quoted-in>
  <page>页, 頁</page>
  <volume>卷</volume>
  <issue>期</issue>
  <edition>版</edition>
  <forthcoming>待刊</forthcoming>
  <accessed>访问, 訪問</accessed>
  <genre is="thesis">学位, 學位, 博士, 硕士, 碩士</genre>
  <genre is="dataset">数据</genre>
  <genre is="computerProgram">软件</genre>
  <genre is="report">报告, 報告</genre>
  <heading>文献, 文獻, 书目, 書目, 资料, 資料</heading>
  <heading-qualifier>主要, 参考, 參考, 引用, 目录, 表</heading-qualifier>
  <abbreviations>缩略语, 縮略語</abbreviations>
  <prose>了, 是, 以下, 如下</prose>
</language>
