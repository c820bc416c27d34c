//go:build amd64 || arm64

package host

import (
	"encoding/binary"
	"net"
	"net/netip"
	"strconv"
	"syscall"
	"unsafe"
)

// rawConn reads and writes a socket without telling Go's scheduler. The calls never
// block, but each one that the scheduler hears of wakes its monitor thread, which costs
// a busy server a third of its time. One goroutine may read, and one write.
type rawConn struct {
	*net.UDPConn
	raw     syscall.RawConn
	ipv6    bool
	in, out transfer
}

type transfer struct {
	data    []byte
	address syscall.RawSockaddrInet6 // with room for IPv4's
	size    int
	err     syscall.Errno
	attempt func(fd uintptr) (done bool) // made once, since a closure allocates
}

func forServer(conn *net.UDPConn) packetConn {
	raw, err := conn.SyscallConn()
	local, ok := conn.LocalAddr().(*net.UDPAddr)
	if err != nil || !ok {
		return conn
	}
	c := &rawConn{UDPConn: conn, raw: raw, ipv6: local.IP.To4() == nil}
	c.in.attempt, c.out.attempt = c.in.receive, c.out.send
	return c
}

func (t *transfer) receive(fd uintptr) bool {
	length := uint32(syscall.SizeofSockaddrInet6)
	size, _, err := syscall.RawSyscall6(syscall.SYS_RECVFROM, fd, uintptr(unsafe.Pointer(unsafe.SliceData(t.data))), uintptr(len(t.data)),
		0, uintptr(unsafe.Pointer(&t.address)), uintptr(unsafe.Pointer(&length)))
	t.size, t.err = int(size), err
	return err != syscall.EAGAIN
}

// send gives up if the system's buffer is full: a server cannot wait for one packet.
func (t *transfer) send(fd uintptr) bool {
	_, _, t.err = syscall.RawSyscall6(syscall.SYS_SENDTO, fd, uintptr(unsafe.Pointer(unsafe.SliceData(t.data))), uintptr(len(t.data)),
		0, uintptr(unsafe.Pointer(&t.address)), syscall.SizeofSockaddrInet6)
	return true
}

func (t *transfer) ipv4() *syscall.RawSockaddrInet4 {
	return (*syscall.RawSockaddrInet4)(unsafe.Pointer(&t.address))
}

// port is in the network's byte order, and at the same place in both families.
func (t *transfer) port() []byte { return (*[2]byte)(unsafe.Pointer(&t.address.Port))[:] }

func (c *rawConn) ReadFromUDPAddrPort(buffer []byte) (int, netip.AddrPort, error) {
	t := &c.in
	t.data = buffer
	if err := c.raw.Read(t.attempt); err != nil {
		return 0, netip.AddrPort{}, err
	}
	if t.err != 0 {
		return 0, netip.AddrPort{}, t.err
	}
	from := netip.AddrFrom16(t.address.Addr)
	if t.address.Family == syscall.AF_INET {
		from = netip.AddrFrom4(t.ipv4().Addr)
	} else if t.address.Scope_id != 0 {
		from = from.WithZone(strconv.Itoa(int(t.address.Scope_id)))
	}
	return t.size, netip.AddrPortFrom(from, binary.BigEndian.Uint16(t.port())), nil
}

func (c *rawConn) WriteToUDPAddrPort(packet []byte, to netip.AddrPort) (int, error) {
	t := &c.out
	switch address := to.Addr(); {
	case c.ipv6 && address.Zone() == "":
		t.address = syscall.RawSockaddrInet6{Family: syscall.AF_INET6, Addr: address.As16()}
	case !c.ipv6 && address.Is4():
		*t.ipv4() = syscall.RawSockaddrInet4{Family: syscall.AF_INET, Addr: address.As4()}
	default:
		return c.UDPConn.WriteToUDPAddrPort(packet, to)
	}
	binary.BigEndian.PutUint16(t.port(), to.Port())
	t.data = packet
	if err := c.raw.Write(t.attempt); err != nil {
		return 0, err
	}
	if t.err != 0 {
		return 0, t.err
	}
	return len(packet), nil
}
