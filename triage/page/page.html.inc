// A format string: 0 is the style sheet, 1 the data and 2 the script.
R"html(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>lanefuzz</title>
<style>{0}</style>
</head>
<body>
<header>
  <h1>lanefuzz <span id="name"></span></h1>
  <nav id="tabs"></nav>
  <p id="status"></p>
</header>
<noscript>This page needs JavaScript. Each finding's report is in the findings folder.</noscript>
<section id="overview"></section>
<main id="findings">
  <div class="card" id="browser">
    <div class="filters" id="finding-filters"></div>
    <div class="scroll" id="finding-list"></div>
  </div>
  <article class="card" id="detail"></article>
</main>
<main class="card" id="coverage">
  <div class="filters" id="coverage-filters"></div>
  <div id="coverage-list"></div>
</main>
<script type="application/json" id="data">{1}</script>
<script>{2}</script>
</body>
</html>
)html"
