"""The self-signed certificate that phones need before they will lend their camera."""

import datetime
import ipaddress
from collections.abc import Sequence
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

FILE_NAME = "certificate.pem"
DAYS = 800  # iPhones refuse one that lasts over 825


def certificate(folder: Path, addresses: Sequence[str]) -> Path:
    """The file with the key and the certificate. It is kept, so that phones seldom warn.

    Only the first address renews it, since those of virtual adapters change at every boot.
    """
    path, now = folder / FILE_NAME, datetime.datetime.now(datetime.UTC)
    wanted = {ipaddress.ip_address(each) for each in ("127.0.0.1", *addresses)}
    try:
        serialization.load_pem_private_key(path.read_bytes(), None)
        kept = x509.load_pem_x509_certificate(path.read_bytes())
        names = kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        covered = set(map(str, names.get_values_for_type(x509.IPAddress)))
        if covered.issuperset(addresses[:1]) and now < kept.not_valid_after_utc:
            return path
    except (FileNotFoundError, ValueError, x509.ExtensionNotFound):
        pass  # a new one is made
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "farklecam")])
    names = x509.SubjectAlternativeName([x509.DNSName("localhost"), *map(x509.IPAddress, wanted)])
    made = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - datetime.timedelta(days=1))
        .not_valid_after(now + datetime.timedelta(days=DAYS))
        .add_extension(names, critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    path.touch(0o600)
    path.write_bytes(private + made.public_bytes(pem))
    return path
