//go:build amd64 || arm64

package host

import (
	"encoding/binary"
	"errors"
	"net"
	"net/netip"
	"os"
	"strconv"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/protocol"
)

// ServerThreads is the best GOMAXPROCS for a dedicated server: one for the main loop, which
// keeps it while it waits for a packet, and one for all else.
const ServerThreads = 2

const (
	packetsPerRead = 16
	// readsPerStep keeps a flood from holding up the ticks.
	readsPerStep = 32
)

// polledSocket is a server's port that the main loop reads itself, unknown to Go's scheduler.
// Handing each packet from a reading goroutine, and waking the scheduler's monitor thread
// at each system call, cost a busy server half of its time.
type polledSocket struct {
	fd    int
	local *net.UDPAddr

	// epoll watches fd once for each call of readable. Go's poller watches epoll, since with
	// fd itself in it, a thread would wake for every packet.
	epoll   *os.File
	epollFD int
	arrived chan struct{}

	headers   [packetsPerRead]messageHeader
	vectors   [packetsPerRead]unix.Iovec
	addresses [packetsPerRead]socketAddress
	buffers   [packetsPerRead][protocol.MaxPacket + 1]byte
}

// messageHeader is struct mmsghdr.
type messageHeader struct {
	unix.Msghdr
	size uint32
}

// serverSocket takes over a connection.
func (*Network) serverSocket(conn *net.UDPConn) (socket, error) {
	defer func() { _ = conn.Close() }() // a duplicate keeps the port
	raw, err := conn.SyscallConn()
	if err != nil {
		return nil, err
	}
	s := &polledSocket{local: conn.LocalAddr().(*net.UDPAddr), arrived: make(chan struct{}, 1)}
	var dupErr error
	err = raw.Control(func(fd uintptr) { s.fd, dupErr = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) })
	if err := errors.Join(err, dupErr); err != nil {
		return nil, err
	}
	for i := range s.headers {
		s.vectors[i] = unix.Iovec{Base: &s.buffers[i][0], Len: uint64(len(s.buffers[i]))}
		s.headers[i].Msghdr = unix.Msghdr{Name: (*byte)(unsafe.Pointer(&s.addresses[i])), Iov: &s.vectors[i], Iovlen: 1}
	}
	if err := s.watch(); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *polledSocket) watch() (err error) {
	s.epollFD, err = unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return err
	}
	err = errors.Join(unix.SetNonblock(s.epollFD, true), unix.EpollCtl(s.epollFD, unix.EPOLL_CTL_ADD, s.fd, &unix.EpollEvent{Events: unix.EPOLLONESHOT}))
	s.epoll = os.NewFile(uintptr(s.epollFD), "epoll")
	raw, rawErr := s.epoll.SyscallConn()
	if err := errors.Join(err, rawErr); err != nil {
		return err
	}
	go func() { _ = raw.Read(s.notify) }() // until it is closed
	return nil
}

func (s *polledSocket) notify(epoll uintptr) (done bool) {
	var ready unix.EpollEvent
	count, _, err := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, epoll, uintptr(unsafe.Pointer(&ready)), 1, 0, 0, 0)
	if err == 0 && count > 0 {
		select {
		case s.arrived <- struct{}{}:
		default:
		}
	}
	return false
}

func (s *polledSocket) readable() <-chan struct{} {
	// This fails only for a descriptor that is not in the set.
	_ = unix.EpollCtl(s.epollFD, unix.EPOLL_CTL_MOD, s.fd, &unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLONESHOT})
	return s.arrived
}

// await holds on to its thread and processor. When the runtime wants them, its signal ends the wait.
func (s *polledSocket) await(timeout time.Duration) {
	wanted, limit := unix.PollFd{Fd: int32(s.fd), Events: unix.POLLIN}, unix.NsecToTimespec(int64(timeout))
	_, _, _ = unix.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&wanted)), 1, uintptr(unsafe.Pointer(&limit)), 0, 0, 0)
}

func (*polledSocket) pause(length time.Duration) {
	limit := unix.NsecToTimespec(int64(length))
	_, _, _ = unix.RawSyscall(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&limit)), 0, 0)
}

func (s *polledSocket) read(queue *event.Queue) (total int) {
	for range readsPerStep {
		for i := range s.headers {
			s.headers[i].Namelen = unix.SizeofSockaddrInet6
		}
		count, _, err := unix.RawSyscall6(unix.SYS_RECVMMSG, uintptr(s.fd), uintptr(unsafe.Pointer(&s.headers)), packetsPerRead, unix.MSG_DONTWAIT, 0, 0)
		if err != 0 {
			break // there is none, or the error is about one packet
		}
		total += int(count)
		for i := range count {
			if size := s.headers[i].size; size <= protocol.MaxPacket {
				queue.Push(event.Event{Kind: event.ServerPacket, Address: s.addresses[i].get(), Data: s.buffers[i][:size]})
			}
		}
		if count < packetsPerRead {
			break
		}
	}
	return total
}

// send loses the packet if the system's buffer is full: a server cannot wait for one.
func (s *polledSocket) send(to netip.AddrPort, packet []byte) {
	var address socketAddress
	address.set(to, s.local.IP.To4() == nil)
	_, _, _ = unix.RawSyscall6(unix.SYS_SENDTO, uintptr(s.fd), uintptr(unsafe.Pointer(unsafe.SliceData(packet))), uintptr(len(packet)),
		unix.MSG_DONTWAIT, uintptr(unsafe.Pointer(&address)), unix.SizeofSockaddrInet6)
}

func (s *polledSocket) address() net.Addr { return s.local }

func (s *polledSocket) close() {
	_ = s.epoll.Close() // nothing waits to be written to either
	_ = unix.Close(s.fd)
}

// socketAddress has room for either family's.
type socketAddress unix.RawSockaddrInet6

func (a *socketAddress) ipv4() *unix.RawSockaddrInet4 {
	return (*unix.RawSockaddrInet4)(unsafe.Pointer(a))
}

// port is in the network's byte order, and at the same place in both families.
func (a *socketAddress) port() []byte { return (*[2]byte)(unsafe.Pointer(&a.Port))[:] }

func (a *socketAddress) get() netip.AddrPort {
	address := netip.AddrFrom16(a.Addr).Unmap()
	if a.Family == unix.AF_INET {
		address = netip.AddrFrom4(a.ipv4().Addr)
	} else if a.Scope_id != 0 {
		address = address.WithZone(strconv.Itoa(int(a.Scope_id)))
	}
	return netip.AddrPortFrom(address, binary.BigEndian.Uint16(a.port()))
}

func (a *socketAddress) set(to netip.AddrPort, ipv6 bool) {
	if address := to.Addr().Unmap(); address.Is4() && !ipv6 {
		*a.ipv4() = unix.RawSockaddrInet4{Family: unix.AF_INET, Addr: address.As4()}
	} else {
		*a = socketAddress{Family: unix.AF_INET6, Addr: address.As16(), Scope_id: scopeOf(address.Zone())}
	}
	binary.BigEndian.PutUint16(a.port(), to.Port())
}

// scopeOf takes an interface's number or name.
func scopeOf(zone string) uint32 {
	if zone == "" {
		return 0
	}
	number, err := strconv.Atoi(zone)
	if err == nil {
		return uint32(number)
	}
	named, err := net.InterfaceByName(zone)
	if err != nil {
		return 0
	}
	return uint32(named.Index)
}
