//go:build cgo && !headless

package platform

/*
#cgo LDFLAGS: -lole32
#define COBJMACROS
#include <initguid.h>
#include <mmdeviceapi.h>
#include <audioclient.h>

#define TRY(call) do { HRESULT result = (call); if (FAILED(result)) return result; } while (0)

typedef struct {
	IMMDeviceEnumerator *devices;
	IMMDevice *device;
	IAudioClient *client;
	IAudioRenderClient *render;
	HANDLE has_room;
	UINT32 frames;
} stream;

static HRESULT open_default(stream *s, WORD channels, DWORD rate, REFERENCE_TIME buffer) {
	const DWORD convert = 0x80000000 | 0x08000000; // AUTOCONVERTPCM and SRC_DEFAULT_QUALITY, which MinGW may lack
	WAVEFORMATEX format = {WAVE_FORMAT_IEEE_FLOAT, channels, rate, rate * channels * 4, channels * 4, 32, 0};
	CoInitializeEx(NULL, COINIT_MULTITHREADED);
	s->has_room = CreateEventW(NULL, FALSE, TRUE, NULL);
	TRY(CoCreateInstance(&CLSID_MMDeviceEnumerator, NULL, CLSCTX_ALL, &IID_IMMDeviceEnumerator, (void **)&s->devices));
	TRY(IMMDeviceEnumerator_GetDefaultAudioEndpoint(s->devices, eRender, eConsole, &s->device));
	TRY(IMMDevice_Activate(s->device, &IID_IAudioClient, CLSCTX_ALL, NULL, (void **)&s->client));
	TRY(IAudioClient_Initialize(s->client, AUDCLNT_SHAREMODE_SHARED, AUDCLNT_STREAMFLAGS_EVENTCALLBACK | convert, buffer, 0, &format, NULL));
	TRY(IAudioClient_SetEventHandle(s->client, s->has_room));
	TRY(IAudioClient_GetBufferSize(s->client, &s->frames));
	TRY(IAudioClient_GetService(s->client, &IID_IAudioRenderClient, (void **)&s->render));
	return IAudioClient_Start(s->client);
}

static BOOL default_changed(stream *s) {
	IMMDevice *now;
	if (FAILED(IMMDeviceEnumerator_GetDefaultAudioEndpoint(s->devices, eRender, eConsole, &now))) return FALSE;
	WCHAR *ours = NULL, *theirs = NULL;
	IMMDevice_GetId(s->device, &ours);
	IMMDevice_GetId(now, &theirs);
	BOOL changed = ours && theirs && wcscmp(ours, theirs);
	CoTaskMemFree(ours);
	CoTaskMemFree(theirs);
	IMMDevice_Release(now);
	return changed;
}

// Returns a number of frames, or an error.
static HRESULT wait_for_room(stream *s, DWORD ms) {
	UINT32 queued;
	WaitForSingleObject(s->has_room, ms);
	TRY(IAudioClient_GetCurrentPadding(s->client, &queued));
	return s->frames - queued;
}

static HRESULT write_frames(stream *s, const float *samples, UINT32 frames, int channels) {
	BYTE *room;
	TRY(IAudioRenderClient_GetBuffer(s->render, frames, &room));
	memcpy(room, samples, frames * channels * sizeof(float));
	return IAudioRenderClient_ReleaseBuffer(s->render, frames, 0);
}

static void close_stream(stream *s) {
	if (s->render) IAudioRenderClient_Release(s->render);
	if (s->client) IAudioClient_Release(s->client);
	if (s->device) IMMDevice_Release(s->device);
	if (s->devices) IMMDeviceEnumerator_Release(s->devices);
	CloseHandle(s->has_room);
	CoUninitialize();
	free(s);
}
*/
import "C"

import (
	"fmt"
	"time"
)

// audioDevice is WASAPI's default, shared with other programs.
type audioDevice struct {
	stream  *C.stream // in C's memory, since Go must not see handles as pointers
	rate    int
	room    []float32
	checked time.Time // that it is still the default
}

func wasapiError(result C.HRESULT) error {
	if result >= 0 {
		return nil
	}
	return fmt.Errorf("WASAPI: error %#x", uint32(result))
}

func openAudio(rate int, buffer time.Duration) (*audioDevice, error) {
	stream := (*C.stream)(C.calloc(1, C.sizeof_stream))
	if err := wasapiError(C.open_default(stream, channels, C.DWORD(rate), C.REFERENCE_TIME(buffer.Nanoseconds()/100))); err != nil {
		C.close_stream(stream)
		return nil, err
	}
	return &audioDevice{stream, rate, make([]float32, stream.frames*channels), time.Now()}, nil
}

// wait returns room for the samples that the device can take now, which may be none.
func (d *audioDevice) wait() ([]float32, error) {
	if time.Since(d.checked) > retryInterval {
		d.checked = time.Now()
		if C.default_changed(d.stream) != 0 {
			return nil, errReopen
		}
	}
	frames := C.wait_for_room(d.stream, longestWaitMS)
	return d.room[:max(0, frames)*channels], wasapiError(frames)
}

func (d *audioDevice) write(samples []float32) error {
	return wasapiError(C.write_frames(d.stream, (*C.float)(&samples[0]), C.UINT32(len(samples)/channels), channels))
}

func (d *audioDevice) close() { C.close_stream(d.stream) }
