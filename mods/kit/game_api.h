// Quake 2's game API 3: what an engine and a mod share. A mod that has its own headers
// does not need this one. docs/mods.md describes the calls.
#pragma once

#define GAME_API_VERSION 3

#ifdef _WIN32
#define GAME_EXPORT __declspec(dllexport)
#else
#define GAME_EXPORT __attribute__((visibility("default")))
#endif

typedef float vec3_t[3];
typedef int qboolean;

// A mod that includes this defines GAME_PRIVATE and CLIENT_PRIVATE first, as the fields
// that it adds to an entity and to a player.
#ifndef GAME_PRIVATE
#define GAME_PRIVATE
#endif
#ifndef CLIENT_PRIVATE
#define CLIENT_PRIVATE
#endif

typedef struct edict_s edict_t;

enum { CVAR_ARCHIVE = 1, CVAR_USERINFO = 2, CVAR_SERVERINFO = 4, CVAR_NOSET = 8, CVAR_LATCH = 16 };

typedef struct cvar_s {
	char *name, *string, *latched_string;
	int flags;
	qboolean modified;
	float value;
	struct cvar_s *next;
} cvar_t;

enum {
	CONTENTS_SOLID = 1, CONTENTS_WINDOW = 2, CONTENTS_LAVA = 8, CONTENTS_SLIME = 16, CONTENTS_WATER = 32,
	CONTENTS_PLAYERCLIP = 0x10000, CONTENTS_MONSTER = 0x2000000, CONTENTS_DEADMONSTER = 0x4000000,
	MASK_SOLID = CONTENTS_SOLID | CONTENTS_WINDOW,
	MASK_PLAYERSOLID = MASK_SOLID | CONTENTS_PLAYERCLIP | CONTENTS_MONSTER,
	MASK_SHOT = MASK_SOLID | CONTENTS_MONSTER | CONTENTS_DEADMONSTER,
};

typedef struct {
	vec3_t normal;
	float dist;
	unsigned char type, signbits, pad[2];
} cplane_t;

typedef struct {
	char name[16];
	int flags, value;
} csurface_t;

typedef struct {
	qboolean allsolid, startsolid;
	float fraction;
	vec3_t endpos;
	cplane_t plane;
	csurface_t *surface; // never null
	int contents;
	edict_t *ent; // the world, unless another was hit
} trace_t;

typedef enum { PM_NORMAL, PM_SPECTATOR, PM_DEAD, PM_GIB, PM_FREEZE } pmtype_t;

typedef struct {
	pmtype_t pm_type;
	short origin[3], velocity[3]; // in eighths of a unit
	unsigned char pm_flags, pm_time;
	short gravity;
	short delta_angles[3];
} pmove_state_t;

enum { BUTTON_ATTACK = 1, BUTTON_USE = 2, BUTTON_ANY = 128 };

typedef struct {
	unsigned char msec, buttons;
	short angles[3]; // 65,536 to a turn
	short forwardmove, sidemove, upmove;
	unsigned char impulse, lightlevel;
} usercmd_t;

typedef struct {
	pmove_state_t s;
	usercmd_t cmd;
	qboolean snapinitial;
	int numtouch;
	edict_t *touchents[32];
	vec3_t viewangles;
	float viewheight;
	vec3_t mins, maxs;
	edict_t *groundentity;
	int watertype, waterlevel;
	trace_t (*trace)(const vec3_t start, const vec3_t mins, const vec3_t maxs, const vec3_t end);
	int (*pointcontents)(const vec3_t point);
} pmove_t;

typedef struct {
	int number;
	vec3_t origin, angles, old_origin;
	int modelindex, modelindex2, modelindex3, modelindex4;
	int frame, skinnum;
	unsigned effects;
	int renderfx, solid, sound, event;
} entity_state_t;

typedef struct {
	pmove_state_t pmove;
	vec3_t viewangles, viewoffset, kick_angles, gunangles, gunoffset;
	int gunindex, gunframe;
	float blend[4], fov;
	int rdflags;
	short stats[32];
} player_state_t;

typedef struct {
	player_state_t ps;
	int ping;
	int clientNum; // with bit 1 of g_features
	CLIENT_PRIVATE
} gclient_t;

enum { SVF_NOCLIENT = 1, SVF_DEADMONSTER = 2, SVF_MONSTER = 4 };
typedef enum { SOLID_NOT, SOLID_TRIGGER, SOLID_BBOX, SOLID_BSP } solid_t;

struct edict_s {
	entity_state_t s;
	gclient_t *client;
	qboolean inuse;
	int linkcount;
	void *area[2];
	int num_clusters, clusternums[16], headnode, areanum, areanum2;
	int svflags;
	vec3_t mins, maxs, absmin, absmax, size;
	solid_t solid;
	int clipmask;
	edict_t *owner;
	GAME_PRIVATE
};

enum { PRINT_LOW, PRINT_MEDIUM, PRINT_HIGH, PRINT_CHAT };
enum { MULTICAST_ALL, MULTICAST_PHS, MULTICAST_PVS, MULTICAST_ALL_R, MULTICAST_PHS_R, MULTICAST_PVS_R };
enum { AREA_SOLID = 1, AREA_TRIGGERS };
enum { CS_NAME, CS_CDTRACK, CS_SKY, CS_STATUSBAR = 5, CS_LIGHTS = 800, CS_ITEMS = 1056, CS_PLAYERSKINS = 1312, CS_GENERAL = 1568 };
enum { svc_muzzleflash = 1, svc_muzzleflash2, svc_temp_entity, svc_layout, svc_inventory, svc_disconnect = 7, svc_stufftext = 11 };

typedef struct {
	void (*bprintf)(int level, const char *format, ...);
	void (*dprintf)(const char *format, ...);
	void (*cprintf)(edict_t *ent, int level, const char *format, ...);
	void (*centerprintf)(edict_t *ent, const char *format, ...);
	void (*sound)(edict_t *ent, int channel, int index, float volume, float attenuation, float delay);
	void (*positioned_sound)(const vec3_t origin, edict_t *ent, int channel, int index, float volume, float attenuation, float delay);
	void (*configstring)(int number, const char *text);
	void (*error)(const char *format, ...);
	int (*modelindex)(const char *name);
	int (*soundindex)(const char *name);
	int (*imageindex)(const char *name);
	void (*setmodel)(edict_t *ent, const char *name);
	trace_t (*trace)(const vec3_t start, const vec3_t mins, const vec3_t maxs, const vec3_t end, edict_t *pass, int mask);
	int (*pointcontents)(const vec3_t point);
	qboolean (*inPVS)(const vec3_t a, const vec3_t b);
	qboolean (*inPHS)(const vec3_t a, const vec3_t b);
	void (*SetAreaPortalState)(int portal, qboolean open);
	qboolean (*AreasConnected)(int a, int b);
	void (*linkentity)(edict_t *ent);
	void (*unlinkentity)(edict_t *ent);
	int (*BoxEdicts)(const vec3_t mins, const vec3_t maxs, edict_t **list, int capacity, int kind);
	void (*Pmove)(pmove_t *move);
	void (*multicast)(const vec3_t origin, int to);
	void (*unicast)(edict_t *ent, qboolean reliable);
	void (*WriteChar)(int value);
	void (*WriteByte)(int value);
	void (*WriteShort)(int value);
	void (*WriteLong)(int value);
	void (*WriteFloat)(float value);
	void (*WriteString)(const char *text);
	void (*WritePosition)(const vec3_t position);
	void (*WriteDir)(const vec3_t direction);
	void (*WriteAngle)(float degrees);
	void *(*TagMalloc)(int size, int tag);
	void (*TagFree)(void *block);
	void (*FreeTags)(int tag);
	cvar_t *(*cvar)(const char *name, const char *initial, int flags);
	cvar_t *(*cvar_set)(const char *name, const char *value);
	cvar_t *(*cvar_forceset)(const char *name, const char *value);
	int (*argc)(void);
	char *(*argv)(int index);
	char *(*args)(void);
	void (*AddCommandString)(const char *text);
	void (*DebugGraph)(float value, int color);
} game_import_t;

typedef struct {
	int apiversion;
	void (*Init)(void);
	void (*Shutdown)(void);
	void (*SpawnEntities)(const char *map, char *entities, const char *spawnpoint);
	void (*WriteGame)(const char *file, qboolean autosave);
	void (*ReadGame)(const char *file);
	void (*WriteLevel)(const char *file);
	void (*ReadLevel)(const char *file);
	qboolean (*ClientConnect)(edict_t *ent, char *userinfo);
	void (*ClientBegin)(edict_t *ent);
	void (*ClientUserinfoChanged)(edict_t *ent, char *userinfo);
	void (*ClientDisconnect)(edict_t *ent);
	void (*ClientCommand)(edict_t *ent);
	void (*ClientThink)(edict_t *ent, usercmd_t *command);
	void (*RunFrame)(void);
	void (*ServerCommand)(void);
	edict_t *edicts;
	int edict_size, num_edicts, max_edicts;
} game_export_t;

GAME_EXPORT game_export_t *GetGameAPI(game_import_t *imports);
