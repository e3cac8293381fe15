//! Which addresses an agent may fetch from. It judges the address that is connected to, so no name, spelling or
//! redirect gets round it.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

/// The first address of each range that is not the public Internet, the length of its prefix, and what it is.
const V4: [([u8; 4], u32, &str); 16] = [
    ([0, 0, 0, 0], 8, "an unspecified"),
    ([10, 0, 0, 0], 8, "a private"),
    ([100, 64, 0, 0], 10, "a carrier's or a VPN's private"),
    ([127, 0, 0, 0], 8, "a loopback"),
    // Azure serves its virtual machines' configuration from this public-looking address.
    ([168, 63, 129, 16], 32, "a cloud platform's internal"),
    ([169, 254, 0, 0], 16, "a link-local"),
    ([172, 16, 0, 0], 12, "a private"),
    ([192, 0, 0, 0], 24, "a reserved"),
    ([192, 0, 2, 0], 24, "a reserved"),
    ([192, 88, 99, 0], 24, "a reserved"),
    ([192, 168, 0, 0], 16, "a private"),
    ([198, 18, 0, 0], 15, "a reserved"),
    ([198, 51, 100, 0], 24, "a reserved"),
    ([203, 0, 113, 0], 24, "a reserved"),
    ([224, 0, 0, 0], 4, "a multicast"),
    ([240, 0, 0, 0], 4, "a reserved"),
];

/// Passes a public address, or one that the user has `allowed`. The refusal does not give the address, which would
/// let a page map the private network's names.
pub fn vet(address: SocketAddr, allowed: &[SocketAddr]) -> Result<(), String> {
    let kind = match address.ip() {
        IpAddr::V4(ip) => kind_v4(ip),
        IpAddr::V6(ip) => kind_v6(ip),
    };
    match kind.filter(|_| !allowed.contains(&address)) {
        None => Ok(()),
        Some(kind) => Err(format!(
            "the URL, or a redirect from it, leads to {kind} address, and only public ones are fetched; the user can \
             start the server with `--allow HOST:PORT` or `--allow-private`"
        )),
    }
}

/// `None` if it is public.
fn kind_v4(ip: Ipv4Addr) -> Option<&'static str> {
    let shared_bits = |first: [u8; 4]| (ip.to_bits() ^ u32::from_be_bytes(first)).leading_zeros();
    V4.iter().find(|(first, prefix, _)| shared_bits(*first) >= *prefix).map(|(.., kind)| *kind)
}

fn kind_v6(ip: Ipv6Addr) -> Option<&'static str> {
    let carried = |high: u16, low: u16| kind_v4(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low)));
    match ip.segments() {
        // IPv4-mapped, NAT64 and 6to4 addresses lead to the IPv4 address that they carry.
        [0, 0, 0, 0, 0, 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            carried(high, low)
        }
        _ if ip.is_unspecified() => Some("an unspecified"),
        _ if ip.is_loopback() => Some("a loopback"),
        _ if ip.is_unique_local() => Some("a private"),
        _ if ip.is_unicast_link_local() => Some("a link-local"),
        _ if ip.is_multicast() => Some("a multicast"),
        // Protocol assignments, Teredo among them, and the two ranges for documentation.
        [0x2001, 0..0x200 | 0xdb8, ..] | [0x3fff, 0..0x1000, ..] => Some("a reserved"),
        // The only range that is allocated to the public Internet.
        [0x2000..=0x3fff, ..] => None,
        _ => Some("a reserved"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(ip: &str) -> Result<(), String> {
        vet(SocketAddr::new(ip.parse().unwrap(), 80), &[])
    }

    #[test]
    fn each_range_is_refused_from_its_first_address_to_its_last() {
        for (kind, addresses) in [
            ("loopback", "127.0.0.0 127.255.255.255 ::1"),
            ("private", "10.0.0.0 10.255.255.255 172.16.0.0 172.31.255.255 192.168.0.0 192.168.255.255"),
            ("private", "100.64.0.0 100.127.255.255 fc00:: fdff::1"),
            ("link-local", "169.254.0.0 169.254.255.255 fe80:: febf::1"),
            ("unspecified", "0.0.0.0 0.255.255.255 ::"),
            ("multicast", "224.0.0.0 239.255.255.255 ff02::1"),
            ("internal", "168.63.129.16"),
            ("reserved", "192.0.0.1 192.0.2.1 192.88.99.1 198.18.0.0 198.19.255.255 198.51.100.1 203.0.113.1"),
            ("reserved", "240.0.0.0 255.255.255.255 fec0::1 2001::1 2001:1ff::1 2001:db8::1 3fff:fff::1 4000::1"),
        ] {
            for address in addresses.split(' ') {
                assert!(verdict(address).is_err_and(|reason| reason.contains(kind)), "{address}");
            }
        }
    }

    #[test]
    fn the_neighbours_of_the_ranges_are_public() {
        let neighbours = "1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 128.0.0.0 \
                          169.253.255.255 169.255.0.0 172.15.255.255 172.32.0.0 192.167.255.255 192.169.0.0 \
                          198.17.255.255 198.20.0.0 223.255.255.255 2001:200::1 2001:db9::1 2600::1";
        for address in neighbours.split(' ') {
            assert_eq!(verdict(address), Ok(()), "{address}");
        }
    }

    #[test]
    fn an_ipv6_address_is_judged_by_the_ipv4_address_that_it_carries() {
        for form in ["::ffff:{}", "64:ff9b::{}", "2002:{}::1"] {
            let verdicts = ["7f00:1", "a00:1", "a9fe:1", "b00:1"].map(|ip| verdict(&form.replace("{}", ip)).is_ok());
            assert_eq!(verdicts, [false, false, false, true], "{form}");
        }
        for obsolete_or_local in ["::7f00:1", "::ffff:0:7f00:1", "64:ff9b:1::b00:1"] {
            assert!(verdict(obsolete_or_local).is_err(), "{obsolete_or_local}");
        }
    }

    #[test]
    fn an_allowed_address_opens_no_other_port_or_host() {
        let [allowed, port, host] = ["10.0.0.1:80", "10.0.0.1:81", "10.0.0.2:80"].map(|text| text.parse().unwrap());
        assert_eq!([allowed, port, host].map(|address| vet(address, &[allowed]).is_ok()), [true, false, false]);
    }
}
