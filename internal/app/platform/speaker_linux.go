//go:build cgo && !headless

package platform

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

#define TRY(call) do { int err = (call); if (err < 0) return err; } while (0)

static void ignore(const char *file, int line, const char *function, int err, const char *format, ...) {}

// Opens the default device behind a converter, since it may not take floats. No other
// is tried: to take the card while a sound server restarts would lock that out.
static int open_default(snd_pcm_t **pcm) {
	snd_lib_error_set_handler(ignore); // or ALSA prints a screenful at each try
	snd_input_t *text;
	TRY(snd_config_update());
	TRY(snd_input_buffer_open(&text, "pcm.q2vk { type plug slave.pcm default }", -1));
	int loaded = snd_config_load(snd_config, text);
	snd_input_close(text);
	TRY(loaded);
	TRY(snd_pcm_open(pcm, "q2vk", SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK)); // a busy card is an error
	return 0;
}

// Asks for a buffer of four periods. Where the period is fixed, as with dmix, there are
// still two or more, and play starts only when they are full.
static int configure(snd_pcm_t *pcm, unsigned channels, unsigned *rate, unsigned buffer_us, snd_pcm_uframes_t *period) {
	snd_pcm_hw_params_t *hw;
	snd_pcm_sw_params_t *sw;
	snd_pcm_hw_params_alloca(&hw);
	snd_pcm_sw_params_alloca(&sw);
	unsigned period_us = buffer_us / 4, periods = 2;
	snd_pcm_uframes_t buffer;
	TRY(snd_pcm_nonblock(pcm, 0));
	TRY(snd_pcm_hw_params_any(pcm, hw));
	TRY(snd_pcm_hw_params_set_access(pcm, hw, SND_PCM_ACCESS_RW_INTERLEAVED));
	TRY(snd_pcm_hw_params_set_format(pcm, hw, SND_PCM_FORMAT_FLOAT));
	TRY(snd_pcm_hw_params_set_channels(pcm, hw, channels));
	TRY(snd_pcm_hw_params_set_rate_resample(pcm, hw, 0)); // ALSA's resampler refuses many sizes of period
	TRY(snd_pcm_hw_params_set_rate_near(pcm, hw, rate, NULL));
	TRY(snd_pcm_hw_params_set_periods_min(pcm, hw, &periods, NULL));
	TRY(snd_pcm_hw_params_set_period_time_near(pcm, hw, &period_us, NULL));
	TRY(snd_pcm_hw_params_set_buffer_time_near(pcm, hw, &buffer_us, NULL));
	TRY(snd_pcm_hw_params(pcm, hw));
	TRY(snd_pcm_get_params(pcm, &buffer, period));
	TRY(snd_pcm_sw_params_current(pcm, sw));
	TRY(snd_pcm_sw_params_set_start_threshold(pcm, sw, buffer / *period * *period));
	return snd_pcm_sw_params(pcm, sw);
}
*/
import "C"

import (
	"fmt"
	"time"
	"unsafe"
)

// audioDevice is ALSA's default, which on a desktop leads to PipeWire or PulseAudio.
type audioDevice struct {
	pcm    *C.snd_pcm_t
	rate   int
	period []float32
}

func alsaError(code C.int) error { return fmt.Errorf("ALSA: %s", C.GoString(C.snd_strerror(code))) }

func openAudio(rate int, buffer time.Duration) (*audioDevice, error) {
	var pcm *C.snd_pcm_t
	if code := C.open_default(&pcm); code < 0 {
		return nil, alsaError(code)
	}
	nearest := C.uint(rate)
	var period C.snd_pcm_uframes_t
	if code := C.configure(pcm, channels, &nearest, C.uint(buffer.Microseconds()), &period); code < 0 {
		C.snd_pcm_close(pcm)
		return nil, alsaError(code)
	}
	return &audioDevice{pcm, int(nearest), make([]float32, period*channels)}, nil
}

// wait returns room for the samples that the device can take now, which may be none.
func (d *audioDevice) wait() ([]float32, error) {
	status := C.snd_pcm_wait(d.pcm, longestWaitMS)
	if status > 0 {
		return d.period, nil
	}
	if status == 0 { // a sound server that has gone wakes nobody
		status = C.int(min(0, C.snd_pcm_avail(d.pcm)))
	}
	return nil, d.resume(status)
}

func (d *audioDevice) write(samples []float32) error {
	for len(samples) > 0 {
		frames := C.snd_pcm_writei(d.pcm, unsafe.Pointer(&samples[0]), C.snd_pcm_uframes_t(len(samples)/channels))
		if err := d.resume(C.int(frames)); err != nil {
			return err
		}
		samples = samples[max(0, frames)*channels:]
	}
	return nil
}

// resume gets over an underrun, a signal or the computer's sleep. Other errors are final.
func (d *audioDevice) resume(status C.int) error {
	if status < 0 && C.snd_pcm_recover(d.pcm, status, 1) < 0 {
		return alsaError(status)
	}
	return nil
}

func (d *audioDevice) close() { C.snd_pcm_close(d.pcm) }
