<?php
// What makes the test wiki behave like Wikipedia. It is included at the end of LocalSettings.php.

// The server's name comes from each request, so that links lead back through whichever proxy was asked.
$wgServer = PHP_SAPI === 'cli' ? 'http://127.0.0.1' : 'http://' . $_SERVER['HTTP_HOST'];
$wgArticlePath = '/wiki/$1';
$wgAPIMaxResultSize = 12 * 1024 * 1024;
$wgAllowCrossOrigin = true;
$wgGroupPermissions['sysop']['deleterevision'] = true;
$wgGroupPermissions['sysop']['suppressrevision'] = true;
wfLoadExtensions( [ 'Cite', 'ParserFunctions' ] );

// Nothing may leave this machine, or depend on how fast or in what order tests run.
$wgPingback = false;
$wgUseInstantCommons = false;
$wgEnableEmail = false;
$wgRateLimits = [];
$wgJobRunRate = 0;
$wgPHPSessionHandling = 'disable';

$wgCacheDirectory = "$wgSQLiteDataDir/cache";
$wgShowExceptionDetails = true;
