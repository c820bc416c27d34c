// Runs Khronos's validator on each file named, and fails if it finds an error.
const fs = require("node:fs");
const path = require("node:path");
const validator = require("gltf-validator");

const severities = ["error", "warning"];

async function validate(file) {
	const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), {
		maxIssues: 0,
		externalResourceFunction: async (uri) =>
			new Uint8Array(fs.readFileSync(path.join(path.dirname(file), decodeURIComponent(uri)))),
	});
	console.log(`${file}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
	for (const { severity, code, pointer, message } of issues.messages.filter((m) => m.severity < severities.length).slice(0, 10)) {
		console.log(`  ${severities[severity]} ${code} at ${pointer}: ${message}`);
	}
	return issues.numErrors === 0;
}

async function main(files) {
	let valid = files.length > 0;
	for (const file of files) {
		const passed = await validate(file).catch((cause) => console.log(`${file}: ${cause}`));
		valid &&= passed;
	}
	process.exitCode = valid ? 0 : 1;
}

main(process.argv.slice(2));
