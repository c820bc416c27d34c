// Culls a list of items, and puts those that remain in their draws from front to back: a counting sort
// by bands of distance, in two dispatches. renderer/vk/path_gpu_lists.go has the same layouts.
//
// The first dispatch gives each item a ticket: its bin, and its place in that. The second, with PLACE
// defined, writes the item where the bins before its own end. The including shader defines these:

struct Item {
	Box box;
	uint draw;
	uint size;     // what it adds to its draw's total
	bool lateOnly; // it hides nothing, so it waits until all that can hide it is drawn
};

bool find(uint index, out Item item);             // false if it cannot show
uint place(uint index, uint draw, uint position); // returns its triangles
uvec3 command(uint draw, uint total);             // indices, instances, first index

layout(local_size_x = 64) in;

uint itemCount() { return stream[job]; }
uint drawCount() { return stream[job + 1]; }
uint drawWord(uint draw, uint word) { return stream[stream[job + 2] + 5 * draw + word]; }
uint drawOutput(uint draw) { return drawWord(draw, 0); } // in work
uint jobInput() { return stream[job + 3]; }              // in the stream
bool isLate() { return stream[job + 4] != 0; }
uint pyramidProjection() { return stream[job + 5]; }

// Work is a command for each draw, then each draw's bins, then the tickets, then the output.
const uint COMMAND_WORDS = 5, BANDS = 24;
uint binAt(uint bin) { return COMMAND_WORDS * drawCount() + bin; }
uint ticketAt(uint index) { return binAt(BANDS * drawCount()) + 2 * index; }

// In place of a bin.
const uint NOT_DRAWN = ~0u, POSTPONED = ~1u;

#ifdef PLACE
uint sizeOfBins(uint draw, uint bands) {
	uint size = 0;
	for (uint band = 0; band < bands; band++) size += work[binAt(draw * BANDS + band)];
	return size;
}

void main() {
	uint index = invocation(gl_WorkGroupSize.x);
	if (index < drawCount()) {
		uvec3 words = command(index, sizeOfBins(index, BANDS));
		for (uint i = 0; i < 3; i++) work[COMMAND_WORDS * index + i] = words[i];
	}
	uint bin = index < itemCount() ? work[ticketAt(index)] : NOT_DRAWN;
	if (bin < POSTPONED) {
		uint draw = bin / BANDS;
		atomicAdd(lists[TRIANGLES_DRAWN], place(index, draw, sizeOfBins(draw, bin % BANDS) + work[ticketAt(index) + 1]));
	}
}
#else
uvec2 ticketOf(uint index) {
	Item item;
	if (isLate() && work[ticketAt(index)] != POSTPONED || !find(index, item)) return uvec2(NOT_DRAWN);
	if (item.lateOnly && !isLate() || occluded(item.box, pyramidProjection())) return uvec2(POSTPONED);
	// Three bands to each doubling of distance, from 32 units on.
	uint band = min(uint(3 * log2(max(distance(item.box.center, frame.eye.xyz) / 32, 1)) + 0.01), BANDS - 1);
	uint bin = item.draw * BANDS + band;
	return uvec2(bin, atomicAdd(work[binAt(bin)], item.size));
}

void main() {
	uint index = invocation(gl_WorkGroupSize.x);
	if (index >= itemCount()) return;
	uvec2 ticket = ticketOf(index);
	work[ticketAt(index)] = ticket.x;
	work[ticketAt(index) + 1] = ticket.y;
}
#endif
