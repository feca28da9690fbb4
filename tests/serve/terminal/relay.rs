//! A proxy in front of a server. It can speak TLS, and it can fail.

use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};

pub(super) struct Relay {
    pub port: u16,
    /// For `localhost`, in PEM.
    pub certificate: String,
    is_down: Arc<AtomicBool>,
}

impl Relay {
    pub(super) fn with_tls(server: SocketAddr) -> Self {
        let made = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
        let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
        #[allow(deprecated, reason = "it is the provider that the client has")]
        let provider = rustls::crypto::ring::default_provider();
        let config = ServerConfig::builder_with_provider(provider.into());
        let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let config =
            Arc::new(config.with_single_cert(vec![made.cert.der().clone()], key.into()).unwrap());
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let relay = Self { port, certificate: made.cert.pem(), is_down: Arc::default() };
        let is_down = Arc::clone(&relay.is_down);
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let (config, is_down) = (Arc::clone(&config), Arc::clone(&is_down));
                thread::spawn(move || {
                    let mut server = TcpStream::connect(server).unwrap();
                    for stream in [&client, &server] {
                        stream.set_read_timeout(Some(Duration::from_millis(5))).unwrap();
                    }
                    let mut client =
                        StreamOwned::new(ServerConnection::new(config).unwrap(), client);
                    while !is_down.load(Ordering::SeqCst)
                        && pump(&mut client, &mut server)
                        && pump(&mut server, &mut client)
                    {}
                });
            }
        });
        relay
    }

    /// While it is down, every connection is cut.
    pub(super) fn set_down(&self, is_down: bool) {
        self.is_down.store(is_down, Ordering::SeqCst);
    }
}

/// Whether both ends are still there.
fn pump(from: &mut impl Read, to: &mut impl Write) -> bool {
    let mut bytes = [0; 1 << 14];
    match from.read(&mut bytes) {
        Ok(length) => {
            length > 0 && to.write_all(&bytes[..length]).and_then(|()| to.flush()).is_ok()
        }
        Err(error) => matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted),
    }
}
