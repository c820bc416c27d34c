// Linked into a mod, this makes it a module of q2vk's WebAssembly ABI, version 1: it fills
// the mod's import table with the engine's functions, and exports those of its export table.

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "game_api.h"

#define IMPORT(result, name, ...) \
	__attribute__((import_module("q2vk_game_v1"), import_name(#name))) result q2vk_##name(__VA_ARGS__)

IMPORT(void, bprintf, int, const char *);
IMPORT(void, dprintf, const char *);
IMPORT(void, cprintf, edict_t *, int, const char *);
IMPORT(void, centerprintf, edict_t *, const char *);
IMPORT(void, sound, edict_t *, int, int, float, float, float);
IMPORT(void, positioned_sound, const vec3_t, edict_t *, int, int, float, float, float);
IMPORT(void, configstring, int, const char *);
IMPORT(void, error, const char *);
IMPORT(int, modelindex, const char *);
IMPORT(int, soundindex, const char *);
IMPORT(int, imageindex, const char *);
IMPORT(void, setmodel, edict_t *, const char *);
IMPORT(void, trace, const vec3_t, const vec3_t, const vec3_t, const vec3_t, edict_t *, int, trace_t *);
IMPORT(int, pointcontents, const vec3_t);
IMPORT(qboolean, inPVS, const vec3_t, const vec3_t);
IMPORT(qboolean, inPHS, const vec3_t, const vec3_t);
IMPORT(void, SetAreaPortalState, int, qboolean);
IMPORT(qboolean, AreasConnected, int, int);
IMPORT(void, linkentity, edict_t *);
IMPORT(void, unlinkentity, edict_t *);
IMPORT(int, BoxEdicts, const vec3_t, const vec3_t, edict_t **, int, int);
IMPORT(void, Pmove, pmove_t *);
IMPORT(void, multicast, const vec3_t, int);
IMPORT(void, unicast, edict_t *, qboolean);
IMPORT(void, WriteChar, int);
IMPORT(void, WriteByte, int);
IMPORT(void, WriteShort, int);
IMPORT(void, WriteLong, int);
IMPORT(void, WriteFloat, float);
IMPORT(void, WriteString, const char *);
IMPORT(void, WritePosition, const vec3_t);
IMPORT(void, WriteDir, const vec3_t);
IMPORT(void, WriteAngle, float);
IMPORT(void *, TagMalloc, int, int);
IMPORT(void, TagFree, void *);
IMPORT(void, FreeTags, int);
IMPORT(cvar_t *, cvar, const char *, const char *, int);
IMPORT(cvar_t *, cvar_set, const char *, const char *);
IMPORT(cvar_t *, cvar_forceset, const char *, const char *);
IMPORT(int, argc, void);
IMPORT(char *, argv, int);
IMPORT(char *, args, void);
IMPORT(void, AddCommandString, const char *);
IMPORT(void, DebugGraph, float, int);
IMPORT(void, poll, void);

static char text[8192];

// FORMATTED is the text of a variadic function's last arguments.
#define FORMATTED(format) \
	({ \
		va_list list; \
		va_start(list, format); \
		vsnprintf(text, sizeof text, format, list); \
		va_end(list); \
		text; \
	})

static void shim_bprintf(int level, const char *format, ...) { q2vk_bprintf(level, FORMATTED(format)); }
static void shim_dprintf(const char *format, ...) { q2vk_dprintf(FORMATTED(format)); }
static void shim_cprintf(edict_t *ent, int level, const char *format, ...) { q2vk_cprintf(ent, level, FORMATTED(format)); }
static void shim_centerprintf(edict_t *ent, const char *format, ...) { q2vk_centerprintf(ent, FORMATTED(format)); }
static void shim_error(const char *format, ...) { q2vk_error(FORMATTED(format)); }

static trace_t shim_trace(const vec3_t start, const vec3_t mins, const vec3_t maxs, const vec3_t end, edict_t *pass, int mask) {
	trace_t result;
	q2vk_trace(start, mins, maxs, end, pass, mask, &result);
	return result;
}

static game_import_t imports = {
	shim_bprintf, shim_dprintf, shim_cprintf, shim_centerprintf, q2vk_sound, q2vk_positioned_sound,
	q2vk_configstring, shim_error, q2vk_modelindex, q2vk_soundindex, q2vk_imageindex, q2vk_setmodel,
	shim_trace, q2vk_pointcontents, q2vk_inPVS, q2vk_inPHS, q2vk_SetAreaPortalState, q2vk_AreasConnected,
	q2vk_linkentity, q2vk_unlinkentity, q2vk_BoxEdicts, q2vk_Pmove, q2vk_multicast, q2vk_unicast,
	q2vk_WriteChar, q2vk_WriteByte, q2vk_WriteShort, q2vk_WriteLong, q2vk_WriteFloat, q2vk_WriteString,
	q2vk_WritePosition, q2vk_WriteDir, q2vk_WriteAngle, q2vk_TagMalloc, q2vk_TagFree, q2vk_FreeTags,
	q2vk_cvar, q2vk_cvar_set, q2vk_cvar_forceset, q2vk_argc, q2vk_argv, q2vk_args, q2vk_AddCommandString, q2vk_DebugGraph,
};

static game_export_t *game;

#define EXPORT(result, name, ...) __attribute__((export_name(#name))) result q2vk_export_##name(__VA_ARGS__)

EXPORT(game_export_t *, GetGameAPI, void) {
	q2vk_poll(); // which keeps the import, for the calls that the engine inserts
	game = GetGameAPI(&imports);
	return game;
}

EXPORT(void, Init, void) { game->Init(); }

EXPORT(void, Shutdown, void) {
	game->Shutdown();
	fflush(NULL); // a module never exits
}

EXPORT(void, SpawnEntities, const char *map, char *entities, const char *spawnpoint) { game->SpawnEntities(map, entities, spawnpoint); }
EXPORT(void, WriteGame, const char *file, qboolean autosave) { game->WriteGame(file, autosave); }
EXPORT(void, ReadGame, const char *file) { game->ReadGame(file); }
EXPORT(void, WriteLevel, const char *file) { game->WriteLevel(file); }
EXPORT(void, ReadLevel, const char *file) { game->ReadLevel(file); }
EXPORT(qboolean, ClientConnect, edict_t *ent, char *userinfo) { return game->ClientConnect(ent, userinfo); }
EXPORT(void, ClientBegin, edict_t *ent) { game->ClientBegin(ent); }
EXPORT(void, ClientUserinfoChanged, edict_t *ent, char *userinfo) { game->ClientUserinfoChanged(ent, userinfo); }
EXPORT(void, ClientDisconnect, edict_t *ent) { game->ClientDisconnect(ent); }
EXPORT(void, ClientCommand, edict_t *ent) { game->ClientCommand(ent); }
EXPORT(void, ClientThink, edict_t *ent, usercmd_t *command) { game->ClientThink(ent, command); }
EXPORT(void, RunFrame, void) { game->RunFrame(); }
EXPORT(void, ServerCommand, void) { game->ServerCommand(); }

EXPORT(void *, Allocate, size_t size) { return calloc(size, 1); }
EXPORT(void, Free, void *block) { free(block); }

typedef trace_t (*trace_function)(const vec3_t, const vec3_t, const vec3_t, const vec3_t);

EXPORT(void, PmoveTrace, trace_function trace, const vec3_t start, const vec3_t mins, const vec3_t maxs, const vec3_t end, trace_t *result) {
	*result = trace(start, mins, maxs, end);
}

EXPORT(int, PmoveContents, int (*contents)(const vec3_t), const vec3_t point) { return contents(point); }
