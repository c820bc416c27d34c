// Coins: a whole mod in one file. Every item in the level becomes a coin, and the first
// player to hold enough of them wins. A shot makes its victim drop one.
//
// Read it from GetGameAPI, at the end, upwards. docs/mods.md says how to build and run it.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What this mod adds to the engine's part of an entity and of a player.
#define GAME_PRIVATE \
	enum { PLAYER = 1, COIN, START } kind; \
	float returns_at; /* of a coin that has been taken */
#define CLIENT_PRIVATE \
	char name[16]; \
	int coins; \
	float reloaded_at; \
	qboolean shows_scores;
#include "../kit/game_api.h"

enum { MAX_EDICTS = 1024, TAG_GAME = 765 };
enum { STAT_HEALTH = 1, STAT_LAYOUTS = 13, STAT_FRAGS = 14, STAT_GOAL = 18 };
enum { EF_ROTATE = 1, RF_GLOW = 512, EV_ITEM_RESPAWN = 1, EV_PLAYER_TELEPORT = 6, TE_RAILTRAIL = 3, MZ_RAILGUN = 6, CHAN_ITEM = 3 };
// The features of Q2PRO that this mod uses: it keeps inuse true, and can tick at any rate.
enum { FEATURE_INUSE = 2, FEATURE_VARIABLE_FPS = 2048 };

static game_import_t gi; // the engine's functions
static game_export_t ge; // the mod's, and its entities
static gclient_t *clients;
static int max_clients;
static float tick; // in seconds
static cvar_t *goal, *next_map, *password;

// All that a saved level holds besides its entities.
static struct {
	char map[64];
	float time, ends_at;
} level;

static edict_t *player(int number) { return &ge.edicts[number + 1]; }
static int number_of(edict_t *player) { return player - ge.edicts - 1; }

// info_value reads a key of a list such as \name\Ranger\skin\male/grunt.
static const char *info_value(const char *info, const char *key) {
	static char name[64], value[64];
	for (int length; sscanf(info, "\\%63[^\\]\\%63[^\\]%n", name, value, &length) == 2; info += length) {
		if (strcmp(name, key) == 0) {
			return value;
		}
	}
	return "";
}

// Levels

static void place_coin(edict_t *coin) {
	coin->kind = COIN;
	coin->solid = SOLID_TRIGGER;
	coin->s.effects = EF_ROTATE;
	coin->s.renderfx = RF_GLOW;
	for (int i = 0; i < 3; i++) {
		coin->mins[i] = -15;
		coin->maxs[i] = 15;
	}
	gi.setmodel(coin, "models/items/armor/shard/tris.md2");
	gi.linkentity(coin); // until it is linked, nobody sees or touches it
}

static qboolean starts_with(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

static void spawn(const char *classname, const vec3_t origin, float yaw) {
	qboolean is_coin = starts_with(classname, "item_") || starts_with(classname, "weapon_") || starts_with(classname, "ammo_");
	qboolean is_start = strcmp(classname, "info_player_start") == 0 || strcmp(classname, "info_player_deathmatch") == 0;
	if ((!is_coin && !is_start) || ge.num_edicts == MAX_EDICTS) {
		return;
	}
	edict_t *ent = &ge.edicts[ge.num_edicts++];
	*ent = (edict_t){.inuse = 1, .kind = START, .s.angles[1] = yaw};
	memcpy(ent->s.origin, origin, sizeof(vec3_t));
	if (is_coin) {
		place_coin(ent);
	}
}

// The text is a list of { "key" "value" ... }.
static void spawn_entities(const char *map, char *text, const char *spawnpoint) {
	memset(ge.edicts, 0, MAX_EDICTS * sizeof(edict_t));
	memset(&level, 0, sizeof level);
	snprintf(level.map, sizeof level.map, "%s", map);
	ge.edicts[0].inuse = 1; // the world
	ge.num_edicts = 1 + max_clients;
	for (int i = 0; i < max_clients; i++) {
		player(i)->client = &clients[i];
		clients[i].coins = 0;
	}

	while ((text = strchr(text, '{'))) {
		char key[64], value[1024], classname[64] = "";
		vec3_t origin = {0};
		float yaw = 0;
		text++;
		for (int length; sscanf(text, " \"%63[^\"]\" \"%1023[^\"]\"%n", key, value, &length) == 2; text += length) {
			if (strcmp(key, "classname") == 0) {
				snprintf(classname, sizeof classname, "%.63s", value);
			} else if (strcmp(key, "origin") == 0) {
				sscanf(value, "%f %f %f", &origin[0], &origin[1], &origin[2]);
			} else if (strcmp(key, "angle") == 0) {
				yaw = atof(value);
			} else if (strcmp(key, "sky") == 0) {
				gi.configstring(CS_SKY, value);
			}
		}
		spawn(classname, origin, yaw);
	}

	// Config strings reach every client, including those that join later.
	gi.configstring(CS_NAME, "Coins");
	gi.configstring(CS_LIGHTS, "m");
	gi.configstring(CS_STATUSBAR, "yb -24 xv 60 num 3 14 xv 160 num 3 18 yb -16 xv 124 string \"of\"");
	gi.soundindex("items/pkup.wav"); // so that clients load it with the level
}

static void end_level(edict_t *winner) {
	gi.bprintf(PRINT_HIGH, "%s wins.\n", winner->client->name);
	level.ends_at = level.time + 3;
}

// Players

static qboolean client_connect(edict_t *ent, char *userinfo) {
	if (password->string[0] && strcmp(password->string, info_value(userinfo, "password")) != 0) {
		strcpy(userinfo, "\\rejmsg\\Wrong password."); // the engine shows this to the player
		return 0;
	}
	return 1;
}

static void client_userinfo_changed(edict_t *ent, char *userinfo) {
	char appearance[128];
	gclient_t *client = ent->client;
	snprintf(client->name, sizeof client->name, "%.15s", info_value(userinfo, "name"));
	snprintf(appearance, sizeof appearance, "%s\\%s", client->name, info_value(userinfo, "skin"));
	gi.configstring(CS_PLAYERSKINS + number_of(ent), appearance);
	client->ps.fov = fmin(fmax(atof(info_value(userinfo, "fov")), 60), 140);
}

// start_for gives each player another of the level's starts.
static edict_t *start_for(edict_t *ent) {
	edict_t *start = &ge.edicts[0];
	for (int i = 0, left = number_of(ent); i < ge.num_edicts && left >= 0; i++) {
		if (ge.edicts[i].kind == START) {
			start = &ge.edicts[i];
			left--;
		}
	}
	return start;
}

static void client_begin(edict_t *ent) {
	if (ent->inuse) { // a saved game has been loaded, and it stands where it was
		return;
	}
	edict_t *start = start_for(ent);
	*ent = (edict_t){.client = ent->client, .inuse = 1, .kind = PLAYER, .solid = SOLID_BBOX, .s = start->s};
	ent->s.origin[2] += 9;
	ent->s.modelindex = 255; // the model that the player has chosen
	ent->s.skinnum = number_of(ent);
	ent->s.event = EV_PLAYER_TELEPORT;

	player_state_t *ps = &ent->client->ps;
	ps->pmove = (pmove_state_t){.gravity = 800, .delta_angles[1] = (int)(start->s.angles[1] * 65536 / 360)};
	for (int i = 0; i < 3; i++) {
		ps->pmove.origin[i] = ent->s.origin[i] * 8;
	}
	ps->gunindex = gi.modelindex("models/weapons/v_rail/tris.md2");
	ps->gunframe = 19;
	ps->stats[STAT_HEALTH] = 100; // an engine does not save the dead
	ent->client->reloaded_at = 0;
	gi.linkentity(ent);
	gi.centerprintf(ent, "Collect %d coins", (int)goal->value);
}

static void client_disconnect(edict_t *ent) {
	gi.bprintf(PRINT_HIGH, "%s has left.\n", ent->client->name);
	gi.unlinkentity(ent);
	*ent->client = (gclient_t){0};
	*ent = (edict_t){.client = ent->client};
}

static void take_coins(edict_t *ent) {
	edict_t *touched[32];
	int count = gi.BoxEdicts(ent->absmin, ent->absmax, touched, 32, AREA_TRIGGERS);
	for (int i = 0; i < count; i++) {
		edict_t *coin = touched[i];
		coin->solid = SOLID_NOT;
		coin->svflags = SVF_NOCLIENT;
		coin->returns_at = level.time + 10;
		gi.linkentity(coin);
		gi.sound(ent, CHAN_ITEM, gi.soundindex("items/pkup.wav"), 1, 1, 0);
		if (++ent->client->coins >= goal->value && !level.ends_at) {
			end_level(ent);
		}
	}
}

static void shoot(edict_t *ent) {
	const float radians = 3.14159265f / 180;
	player_state_t *ps = &ent->client->ps;
	float pitch = ps->viewangles[0] * radians, yaw = ps->viewangles[1] * radians;
	vec3_t forward = {cosf(pitch) * cosf(yaw), cosf(pitch) * sinf(yaw), -sinf(pitch)}, eye, end;
	for (int i = 0; i < 3; i++) {
		eye[i] = ent->s.origin[i] + ps->viewoffset[i];
		end[i] = eye[i] + 8192 * forward[i];
	}
	trace_t hit = gi.trace(eye, NULL, NULL, end, ent, MASK_SHOT);
	if (hit.ent->kind == PLAYER && hit.ent->client->coins > 0) {
		hit.ent->client->coins--;
		gi.cprintf(hit.ent, PRINT_MEDIUM, "%s has cost you a coin.\n", ent->client->name);
	}

	// A message is written in protocol 34, and then sent. One write may hold several.
	eye[2] -= 8;
	gi.WriteByte(svc_muzzleflash);
	gi.WriteShort(number_of(ent) + 1);
	gi.WriteByte(MZ_RAILGUN);
	gi.WriteByte(svc_temp_entity);
	gi.WriteByte(TE_RAILTRAIL);
	gi.WritePosition(eye);
	gi.WritePosition(hit.endpos);
	gi.multicast(eye, MULTICAST_PHS);
}

static edict_t *moving;

static trace_t trace_move(const vec3_t start, const vec3_t mins, const vec3_t maxs, const vec3_t end) {
	return gi.trace(start, mins, maxs, end, moving, MASK_PLAYERSOLID);
}

// This runs for each of a player's commands, many times in a frame.
static void client_think(edict_t *ent, usercmd_t *command) {
	gclient_t *client = ent->client;
	pmove_t move = {.s = client->ps.pmove, .cmd = *command, .trace = trace_move, .pointcontents = gi.pointcontents};
	moving = ent;
	gi.Pmove(&move); // the client runs the same move, to predict it
	client->ps.pmove = move.s;
	client->ps.viewoffset[2] = move.viewheight;
	for (int i = 0; i < 3; i++) {
		ent->s.origin[i] = move.s.origin[i] / 8.0f;
		ent->mins[i] = move.mins[i];
		ent->maxs[i] = move.maxs[i];
		client->ps.viewangles[i] = move.viewangles[i];
	}
	ent->s.angles[1] = move.viewangles[1];
	gi.linkentity(ent);

	take_coins(ent);
	if (command->buttons & BUTTON_ATTACK && level.time >= client->reloaded_at) {
		client->reloaded_at = level.time + 1.5f;
		shoot(ent);
	}
}

static void send_scores(edict_t *to) {
	char layout[1024] = "xv 64 ";
	for (int i = 0, row = 0; i < max_clients && row < 16; i++) {
		if (player(i)->inuse) {
			size_t used = strlen(layout);
			snprintf(layout + used, sizeof layout - used, "yv %d string \"%-16s%4d\" ", 32 + 10 * row++, clients[i].name, clients[i].coins);
		}
	}
	gi.WriteByte(svc_layout);
	gi.WriteString(layout);
	gi.unicast(to, 1);
}

static void client_command(edict_t *ent) {
	const char *command = gi.argv(0);
	if (strcmp(command, "say") == 0) {
		gi.bprintf(PRINT_CHAT, "%s: %s\n", ent->client->name, gi.args());
	} else if (strcmp(command, "score") == 0 || strcmp(command, "help") == 0) {
		ent->client->shows_scores = !ent->client->shows_scores;
		send_scores(ent);
	} else {
		gi.cprintf(ent, PRINT_HIGH, "Coins has no command %s.\n", command);
	}
}

// The operator's "sv coins" counts those that are left.
static void server_command(void) {
	int left = 0;
	for (int i = 0; i < ge.num_edicts; i++) {
		left += ge.edicts[i].solid == SOLID_TRIGGER;
	}
	if (strcmp(gi.argv(1), "coins") == 0) {
		gi.cprintf(NULL, PRINT_HIGH, "%d coins are left on %s.\n", left, level.map);
	} else {
		gi.cprintf(NULL, PRINT_HIGH, "usage: sv coins\n");
	}
}

// The engine sends what it finds in the entities after each frame.
static void run_frame(void) {
	level.time += tick;
	for (edict_t *ent = ge.edicts; ent < ge.edicts + ge.num_edicts; ent++) {
		memcpy(ent->s.old_origin, ent->s.origin, sizeof(vec3_t));
		if (ent->kind == COIN && ent->solid == SOLID_NOT && level.time >= ent->returns_at) {
			ent->svflags = 0;
			ent->s.event = EV_ITEM_RESPAWN;
			place_coin(ent);
		} else if (ent->kind == PLAYER) {
			short *stats = ent->client->ps.stats;
			stats[STAT_FRAGS] = ent->client->coins;
			stats[STAT_GOAL] = goal->value; // the engine keeps a variable up to date
			stats[STAT_LAYOUTS] = ent->client->shows_scores;
		}
	}
	if (level.ends_at && level.time >= level.ends_at) {
		char command[128];
		snprintf(command, sizeof command, "gamemap \"*%.63s\"\n", next_map->string[0] ? next_map->string : level.map);
		gi.AddCommandString(command); // it runs after this frame
		level.ends_at = INFINITY;
	}
}

// Saved games. The engine names a file, and keeps what the mod writes there.

static void transfer(FILE *file, void *data, size_t size, qboolean writing) {
	if (!file || (writing ? fwrite(data, size, 1, file) : fread(data, size, 1, file)) != 1) {
		gi.error("the saved game cannot be %s", writing ? "written" : "read");
	}
}

static void transfer_game(const char *name, qboolean writing) {
	FILE *file = fopen(name, writing ? "wb" : "rb");
	transfer(file, clients, max_clients * sizeof *clients, writing);
	fclose(file);
}

// Coins count for one level, so the players are saved with it too.
static void transfer_level(const char *name, qboolean writing) {
	FILE *file = fopen(name, writing ? "wb" : "rb");
	transfer(file, &level, sizeof level, writing);
	transfer(file, ge.edicts, ge.num_edicts * sizeof(edict_t), writing);
	for (int i = 0; i < max_clients; i++) {
		transfer(file, &clients[i].coins, sizeof(int), writing);
	}
	fclose(file);
}

static void write_game(const char *name, qboolean autosave) { transfer_game(name, 1); }
static void read_game(const char *name) { transfer_game(name, 0); }
static void write_level(const char *name) { transfer_level(name, 1); }

// The level has just been spawned, so it has the same number of entities.
static void read_level(const char *name) {
	transfer_level(name, 0);
	for (int i = 1; i < ge.num_edicts; i++) {
		edict_t *ent = &ge.edicts[i];
		ent->client = i <= max_clients ? &clients[i - 1] : NULL; // a pointer is not worth saving
		if (ent->inuse) {
			gi.linkentity(ent);
		} else {
			*ent = (edict_t){.client = ent->client};
		}
	}
}

// Starting and ending

static void init(void) {
	goal = gi.cvar("coins_goal", "15", CVAR_SERVERINFO);
	next_map = gi.cvar("coins_nextmap", "", 0);
	password = gi.cvar("password", "", 0);
	max_clients = gi.cvar("maxclients", "4", CVAR_LATCH)->value;

	char wanted[16];
	cvar_t *offered = gi.cvar("sv_features", NULL, 0); // with no default, it is null if the engine lacks it
	int features = offered ? (int)offered->value & (FEATURE_INUSE | FEATURE_VARIABLE_FPS) : 0;
	snprintf(wanted, sizeof wanted, "%d", features);
	gi.cvar_forceset("g_features", wanted);
	tick = features & FEATURE_VARIABLE_FPS ? 1 / gi.cvar("sv_fps", "10", 0)->value : 0.1f;

	clients = gi.TagMalloc(max_clients * sizeof(gclient_t), TAG_GAME);
	ge.edicts = gi.TagMalloc(MAX_EDICTS * sizeof(edict_t), TAG_GAME);
	ge.num_edicts = 1 + max_clients;
	ge.max_edicts = MAX_EDICTS;
}

static void shut_down(void) { gi.FreeTags(TAG_GAME); }

game_export_t *GetGameAPI(game_import_t *imports) {
	gi = *imports;
	ge = (game_export_t){
		.apiversion = GAME_API_VERSION, .edict_size = sizeof(edict_t),
		.Init = init, .Shutdown = shut_down, .SpawnEntities = spawn_entities, .RunFrame = run_frame, .ServerCommand = server_command,
		.WriteGame = write_game, .ReadGame = read_game, .WriteLevel = write_level, .ReadLevel = read_level,
		.ClientConnect = client_connect, .ClientBegin = client_begin, .ClientUserinfoChanged = client_userinfo_changed,
		.ClientDisconnect = client_disconnect, .ClientCommand = client_command, .ClientThink = client_think,
	};
	return &ge;
}
