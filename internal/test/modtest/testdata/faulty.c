// Coins, with operator's commands that misbehave: sv segfault, sv loop and so on. The variable
// "fault" names one that the first frame with a player runs.

#include <unistd.h>

#define GetGameAPI coins_api
#include "../../../../mods/coins/coins.c"
#undef GetGameAPI

static volatile int forever = 1;

static int recurse(int depth) {
	volatile char frame[256] = {depth};
	return forever ? recurse(depth + 1) + frame[0] : 0;
}

// This has no loop and no deep stack, and would take centuries.
static int fan_out(int depth) { return depth && forever ? fan_out(depth - 1) * 3 + fan_out(depth - 1) * forever : 1; }

static void report(const char *what, int succeeded) { gi.dprintf("%s: %s\n", what, succeeded ? "done" : "refused"); }

static void try_file(const char *path, const char *mode) {
	FILE *file = fopen(path, mode);
	report(path, file != NULL);
	if (file) {
		fputs("scribble", file);
		fclose(file);
	}
}

static trace_t move_again(const vec3_t start, const vec3_t mins, const vec3_t maxs, const vec3_t end) {
	pmove_t move = {.trace = move_again, .pointcontents = gi.pointcontents};
	gi.Pmove(&move);
	return (trace_t){0};
}

#define ON(name) if (strcmp(fault, name) == 0)

static void misbehave(const char *fault) {
	vec3_t origin = {0};
	ON("segfault") *(volatile int *)(size_t)-4096 = 1;
	ON("abort") abort();
	ON("exit") exit(0);
	ON("error") gi.error("out of %s", "cheese");
	ON("loop") while (forever) {}
	ON("busy") while (forever) gi.pointcontents(origin);
	ON("fan") forever = fan_out(200);
	ON("recurse") forever = recurse(0);
	ON("entity") gi.linkentity(ge.edicts + 5000);
	ON("count") ge.num_edicts = 1 << 20;
	ON("config") gi.configstring(99999, "x");
	ON("brush") gi.setmodel(player(0), "*999");
	ON("pointer") gi.modelindex((char *)(size_t)0xfff00000);
	ON("free") gi.TagFree(ge.edicts + 1);
	ON("huge") gi.TagMalloc(0x7fff0000, 1);
	ON("leak") while (forever) gi.TagMalloc(100 << 20, 1);
	ON("flood") while (forever) gi.WriteLong(1);
	ON("nested") move_again(origin, origin, origin, origin);
	ON("malloc") {
		void *volatile block = malloc(1 << 30);
		report("malloc", block != NULL);
	}
	ON("read") try_file(gi.argv(2), "r");
	ON("write") try_file(gi.argv(2), "a");
#ifndef _WIN32
	ON("link") report("link", symlink(gi.argv(2), "link") == 0);
#endif
	ON("rename") report("rename", rename(gi.argv(2), gi.argv(3)) == 0);
	ON("remove") report("remove", remove(gi.argv(2)) == 0);
	ON("command") gi.AddCommandString(gi.argv(2));
	ON("set") gi.cvar_forceset(gi.argv(2), gi.argv(3));
	ON("get") gi.dprintf("%s is [%s]\n", gi.argv(2), gi.cvar(gi.argv(2), "", 0)->string);
	ON("kick") {
		gi.WriteByte(svc_disconnect);
		gi.unicast(player(0), 1);
	}
	ON("garbage") {
		gi.WriteByte(99);
		gi.multicast(origin, MULTICAST_ALL);
	}
	// This writes random bytes over the engine's part of every entity and player, and links them.
	ON("scramble") {
		srand(atoi(gi.argv(2)));
		for (edict_t *ent = ge.edicts + 1; ent < ge.edicts + ge.num_edicts; ent++) {
			float *fields[] = {ent->s.origin, ent->s.angles, ent->s.old_origin, (float *)&ent->s.modelindex, (float *)&ent->s.frame,
				(float *)&ent->s.solid, ent->mins, ent->maxs, ent->client ? (float *)&ent->client->ps : ent->size,
				ent->client ? ent->client->ps.viewoffset : ent->size, ent->client ? ent->client->ps.blend + 2 : ent->size};
			for (size_t i = 0; i < sizeof fields / sizeof *fields * sizeof(vec3_t); i++) {
				if (rand() % 3 == 0) {
					((unsigned char *)fields[i / sizeof(vec3_t)])[i % sizeof(vec3_t)] = rand() % 2 ? 0xff : rand();
				}
			}
			ent->solid = rand() % 4;
			gi.linkentity(ent);
			gi.trace(ent->s.origin, ent->mins, ent->maxs, ent->s.angles, NULL, -1);
			gi.sound(ent, rand(), rand(), ent->mins[0], ent->mins[1], ent->mins[2]);
		}
	}
}

static void faulty_command(void) { misbehave(gi.argv(1)); }

static void faulty_frame(void) {
	run_frame();
	if (player(0)->inuse) {
		misbehave(gi.cvar("fault", "", 0)->string);
	}
}

// A player who is called "Old" is renamed.
static void faulty_userinfo(edict_t *ent, char *userinfo) {
	char *name = strstr(userinfo, "\\name\\Old");
	if (name) {
		memcpy(name, "\\name\\New", 9);
		gi.dprintf("the settings end in [%s]\n", strstr(userinfo, "\\ip\\"));
	}
	client_userinfo_changed(ent, userinfo);
}

static void faulty_init(void) {
	init();
	if (gi.cvar("classic", "0", 0)->value) {
		gi.cvar_forceset("g_features", "0");
	}
	if (gi.cvar("insist", "0", 0)->value) {
		gi.cvar_set("deathmatch", "1");
	}
}

GAME_EXPORT game_export_t *GetGameAPI(game_import_t *imports) {
	coins_api(imports);
	// A mod that wraps another uses variables this early, to find it.
	if (gi.cvar("early", "0", 0)->value) {
		gi.dprintf("game is [%s]\n", gi.cvar("game", "", 0)->string);
		gi.cvar_forceset("maxclients", "3");
	}
	ge.Init = faulty_init;
	ge.RunFrame = faulty_frame;
	ge.ServerCommand = faulty_command;
	ge.ClientUserinfoChanged = faulty_userinfo;
	return &ge;
}
