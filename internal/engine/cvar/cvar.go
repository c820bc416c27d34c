// Package cvar names the console variables that one package declares and another uses, so
// that a mistyped name does not compile.
package cvar

import "github.com/q2vk/q2vk/console"

// The names.
const (
	Cheats        = "cheats"
	Basedir       = "basedir"
	Paused        = "paused"
	Game          = "game"
	Version       = "version"
	Listen        = "listen"
	IP            = "ip"
	Port          = "port"
	Deathmatch    = "deathmatch"
	Gametype      = "sv_gametype"
	CaptureLimit  = "capturelimit"
	Coop          = "coop"
	MaxClients    = "maxclients"
	MapName       = "mapname"
	Hostname      = "hostname"
	Tick          = "sv_tick"
	MaxRate       = "sv_maxrate"
	Timeout       = "sv_timeout"
	Skill         = "skill"
	DMFlags       = "dmflags"
	FragLimit     = "fraglimit"
	TimeLimit     = "timelimit"
	Bots          = "bots"
	BotSkill      = "bot_skill"
	Password      = "password"
	Spectator     = "spectator"
	AllowDownload = "allow_download"
	WindowSize    = "vid_size"
	Fullscreen    = "vid_fullscreen"
	Monitor       = "vid_monitor"
	Monitors      = "monitors"
	NoVulkan      = "novulkan"
	MaxFPS        = "vid_maxfps"
	SoundBuffer   = "s_buffer"
	TimeDemo      = "timedemo"
	Rate          = "rate"
	Skin          = "skin"
)

// The client's settings, which the menus show.
const (
	AutoRecord       = "cl_autorecord"
	ClBlend          = "cl_blend"
	ClCommandRate    = "cl_commandrate"
	ClFootsteps      = "cl_footsteps"
	ClGun            = "cl_gun"
	ClGunFOV         = "cl_gunfov"
	ClKickAngles     = "cl_kickangles"
	ClLights         = "cl_lights"
	ClParticles      = "cl_particles"
	ClPredict        = "cl_predict"
	ClRun            = "cl_run"
	ClShowFPS        = "cl_showfps"
	ConNotifyTime    = "con_notifytime"
	Crosshair        = "crosshair"
	FOV              = "fov"
	Freelook         = "freelook"
	Gender           = "gender"
	Hand             = "hand"
	JoyLeftDeadZone  = "joy_left_deadzone"
	JoyLeftExpo      = "joy_left_expo"
	JoyPitchSpeed    = "joy_pitchspeed"
	JoyRightDeadZone = "joy_right_deadzone"
	JoyRightExpo     = "joy_right_expo"
	JoyYawSpeed      = "joy_yawspeed"
	MPitch           = "m_pitch"
	Name             = "name"
	NetGraph         = "netgraph"
	OggVolume        = "ogg_volume"
	RAnisotropic     = "r_anisotropic"
	RAntialiasing    = "r_antialiasing"
	RBloom           = "r_bloom"
	RCastShadows     = "r_cast_shadows"
	RConsoleScale    = "r_consolescale"
	REffects         = "r_effects"
	RFilter          = "r_filter"
	RFog             = "r_fog"
	RGamma           = "r_gamma"
	RHUDScale        = "r_hudscale"
	RLightmap        = "r_lightmap"
	RLockPVS         = "r_lockpvs"
	RLook            = "r_look"
	RMSAASamples     = "r_msaa_samples"
	RMarks           = "r_marks"
	RMaterials       = "r_materials"
	ROcclusion       = "r_occlusion"
	RPath            = "r_path"
	RQuality         = "r_quality"
	RReflections     = "r_reflections"
	RRenderer        = "r_renderer"
	RRetexturing     = "r_retexturing"
	RScale           = "r_scale"
	RShadows         = "r_shadows"
	RSmoke           = "r_smoke"
	RSpeeds          = "r_speeds"
	RVSync           = "r_vsync"
	RWireframe       = "r_wireframe"
	SMuteUnfocused   = "s_muteunfocused"
	SUnderwater      = "s_underwater"
	SVolume          = "s_volume"
	Sensitivity      = "sensitivity"
)

// Bool reads a variable that this program may lack, in which case it is false.
func Bool(c *console.Console, name string) bool {
	v := c.Lookup(name)
	return v != nil && v.Bool()
}

// String reads a variable that this program may lack, in which case it is empty.
func String(c *console.Console, name string) string {
	if v := c.Lookup(name); v != nil {
		return v.String()
	}
	return ""
}

// Digit is the value of a variable that is on or off.
func Digit(on bool) string {
	if on {
		return "1"
	}
	return "0"
}
