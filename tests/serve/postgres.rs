//! The way to PostgreSQL: its certificate, a pooler, and a restart.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs, thread};

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::pki_types::PrivateKeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::json;
use tempfile::TempDir;

use crate::database::{Database, folder_for, new_postgres};
use crate::process::{Server, dizhu, eventually, outcome};
use crate::socket::Party;

const WELCOME: &str = "the handshake is over";

fn authority(name: &str) -> CertifiedIssuer<'static, KeyPair> {
    let mut parameters = CertificateParams::new(["localhost".to_owned()]).unwrap();
    parameters.distinguished_name.push(DnType::CommonName, name);
    parameters.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    CertifiedIssuer::self_signed(parameters, KeyPair::generate().unwrap()).unwrap()
}

/// The port of a server that begins as PostgreSQL does, and then fails every login with `WELCOME`.
fn stand_in(certificate: &rcgen::Certificate, key: &KeyPair) -> u16 {
    let key = PrivateKeyDer::Pkcs8(key.serialize_der().into());
    #[allow(deprecated, reason = "it is the provider that the client has")]
    let provider = rustls::crypto::ring::default_provider();
    let config = ServerConfig::builder_with_provider(provider.into());
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(vec![certificate.der().clone()], key).unwrap());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let answer = move |mut stream: TcpStream| {
        stream.read_exact(&mut [0; 8])?;
        stream.write_all(b"S")?;
        let mut stream = StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), stream);
        let _login = stream.read(&mut [0; 1024])?;
        let fields = format!("SFATAL\0C28000\0M{WELCOME}\0\0");
        let length = (fields.len() as u32 + 4).to_be_bytes();
        stream.write_all(&[b"E", &length[..], fields.as_bytes()].concat())?;
        stream.read_to_end(&mut Vec::new())
    };
    thread::spawn(move || listener.incoming().flatten().for_each(|stream| drop(answer(stream))));
    port
}

#[test]
fn a_certificate_is_checked_as_psql_would_check_it() {
    let folder = TempDir::new().unwrap();
    let [right, wrong] = ["right", "wrong"].map(authority);
    fs::write(folder.path().join("right"), right.pem()).unwrap();
    fs::write(folder.path().join("wrong"), wrong.pem()).unwrap();
    let key = KeyPair::generate().unwrap();
    let names = CertificateParams::new(["localhost".to_owned()]).unwrap();
    let signed = stand_in(&names.signed_by(&key, &right).unwrap(), &key);
    let self_signed = stand_in(right.as_ref(), right.key());

    for (host, port, query, cause) in [
        ("localhost", signed, "", WELCOME),
        ("localhost", signed, "sslmode=verify-full", WELCOME),
        ("localhost", signed, "sslrootcert=system", WELCOME),
        ("localhost", signed, "sslmode=verify-full&sslrootcert=right", WELCOME),
        ("localhost", signed, "sslmode=verify-full&sslrootcert=wrong", "give sslrootcert the file"),
        ("localhost", signed, "sslmode=verify-ca&sslrootcert=wrong", "UnknownIssuer"),
        ("localhost", signed, "sslmode=require&sslrootcert=wrong", "UnknownIssuer"),
        ("localhost", signed, "sslmode=require&sslrootcert=lost", "cannot use lost"),
        ("127.0.0.1", signed, "sslmode=require&sslrootcert=right", WELCOME),
        ("127.0.0.1", signed, "sslmode=verify-full&sslrootcert=right", "not valid for name"),
        ("localhost", self_signed, "sslmode=verify-full&sslrootcert=right", "CA:FALSE"),
        ("localhost", signed, "sslmod=verify-full", "unknown parameter"),
        ("localhost", signed, "channel_binding=require", "cannot connect with"),
    ] {
        let url = format!("postgres://ann@{host}:{port}/cards?hostaddr=127.0.0.1&{query}");
        let mut command = dizhu();
        command.args(["admin", "rooms", "--database", &url]).current_dir(folder.path());
        // The system believes the right authority, whatever the URL says.
        command.env_clear().env("HOME", folder.path()).env("SSL_CERT_FILE", "right");
        let complaint = outcome(&mut command).unwrap_err();
        assert!(complaint.contains(cause), "{url}: {complaint}");
    }
}

#[test]
#[ignore = "needs PostgreSQL: .ci/postgres"]
fn connections_that_postgres_has_closed_fail_no_request() {
    let name = format!("dizhu{}", getrandom::u64().unwrap());
    let url = new_postgres();
    let server = Server::start_in(folder_for(&format!("{url}&application_name={name}")), "");
    let make_players_at_once = || {
        thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| server.guest("Ann"));
            }
        });
    };
    make_players_at_once();
    let terminate = "SELECT pg_terminate_backend(pid, 60000)::text FROM pg_stat_activity
        WHERE application_name = $1";
    assert!(!Database::open(&folder_for(&url)).texts(terminate, &[&name]).is_empty());
    // No restart is quicker than this.
    thread::sleep(Duration::from_millis(150));
    make_players_at_once();
}

struct Pooler(Child);

impl Drop for Pooler {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
#[ignore = "needs PostgreSQL and PgBouncer: .ci/postgres"]
fn a_game_is_played_through_pgbouncer_in_session_mode() {
    let url = env::var("DIZHU_TEST_POSTGRES").unwrap();
    let parts: Vec<_> = url.split([':', '/', '@']).collect();
    let [_, _, _, user, password, host, port, ..] = parts[..] else { panic!("an unusual URL") };
    let name = format!("test_{}", getrandom::u64().unwrap());
    Database::open(&folder_for(&url)).run(&format!("CREATE DATABASE {name}"), &[]);

    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let folder = TempDir::new().unwrap();
    let settings = format!(
        "[databases]\ncards = host={host} port={port} dbname={name} user={user} password={password}\n\
         [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {}\nunix_socket_dir =\n\
         auth_type = any\npool_mode = session\n",
        address.port()
    );
    let file = folder.path().join("pgbouncer.ini");
    fs::write(&file, settings).unwrap();
    let mut command = Command::new("/usr/sbin/pgbouncer");
    // It refuses to run as root.
    if rustix::process::geteuid().is_root() {
        command.args(["--user", "nobody"]);
    }
    let _pooler = Pooler(command.arg(file).stderr(Stdio::null()).spawn().unwrap());
    eventually("the pooler", || TcpStream::connect(address).is_ok());

    let server = Server::start_in(folder_for(&format!("postgres://{user}@{address}/cards")), "");
    let mut party = Party::playing(&server, "standard");
    while !party.is_over() {
        party.take_turn();
    }
    assert_eq!(server.get("/me", &party.guests[0])["stats"]["games"], json!(1));
}
