<?php
// Gives PHP's built-in server Wikipedia's addresses: scripts under /w/, articles under /wiki/.

if ( !str_starts_with( $_SERVER['REQUEST_URI'], '/wiki/' ) ) {
	return false;
}
$_SERVER['SCRIPT_NAME'] = '/w/index.php';
chdir( "$_SERVER[DOCUMENT_ROOT]/w" );
require 'index.php';
