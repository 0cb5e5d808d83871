<?php
// Makes accounts, then calls the wiki's own API as any user or address, with no need to log in.
// Reads {"accounts": [name], "calls": [{"user": name, "params": {}}]} and prints the replies.

use MediaWiki\MediaWikiServices;

require_once getenv( 'MW_INSTALL_PATH' ) . '/maintenance/Maintenance.php';

class Act extends Maintenance {
	public function execute() {
		$job = json_decode( stream_get_contents( STDIN ), true );
		$users = MediaWikiServices::getInstance()->getUserFactory();
		foreach ( $job['accounts'] as $name ) {
			$account = $users->newFromName( $name, $users::RIGOR_USABLE );
			if ( $account && !$account->isRegistered() ) {
				$account->addToDatabase();
			}
		}
		$replies = [];
		foreach ( $job['calls'] as [ 'user' => $name, 'params' => $params ] ) {
			$user = $users->newFromName( $name, $users::RIGOR_NONE );
			$context = RequestContext::getMain();
			$request = new FauxRequest( $params, true );
			$context->setRequest( $request );
			$context->setUser( $user );
			$salt = in_array( $params['action'], [ 'rollback', 'userrights' ] ) ? $params['action'] : '';
			$request->setVal( 'token', $user->getEditToken( $salt, $request ) );
			$api = new ApiMain( $context, true );
			$api->execute();
			$replies[] = $api->getResult()->getResultData( null, [ 'Strip' => 'all', 'Types' => [] ] );
			DeferredUpdates::doUpdates();
		}
		echo json_encode( $replies );
	}
}

$maintClass = Act::class;
require_once RUN_MAINTENANCE_IF_MAIN;
