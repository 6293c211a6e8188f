"""Steps a co-simulation FMU of FMI 2 as a plant for 'elmrt hil'. It needs FMPy.

    python3 fmu_plant.py MODEL.fmu INPUT OUTPUT PERIOD

INPUT and OUTPUT are the FMU's variables, which the scenario sees as u and y. For several, list them with commas; the
scenario then knows them by the FMU's names. PERIOD is the scenario's, in seconds.
"""
import sys
import tempfile

from fmpy import extract, instantiate_fmu, read_model_description

file, inputs, outputs, period = sys.argv[1], sys.argv[2].split(","), sys.argv[3].split(","), float(sys.argv[4])
single = len(inputs) == len(outputs) == 1
description = read_model_description(file)
references = {variable.name: variable.valueReference for variable in description.modelVariables}
if description.fmiVersion != "2.0" or not {*inputs, *outputs} <= references.keys():
    sys.exit(f"{file} is FMI {description.fmiVersion}, with the variables {', '.join(references)}")

with tempfile.TemporaryDirectory() as folder:
    fmu = instantiate_fmu(extract(file, folder), description, "CoSimulation")
    fmu.setupExperiment(startTime=0)
    fmu.enterInitializationMode()
    fmu.exitInitializationMode()

    def report():
        values = fmu.getReal([references[name] for name in outputs])
        print(",".join(f"{name}:{value}" for name, value in zip(["y"] if single else outputs, values)), flush=True)

    report()
    for step, line in enumerate(sys.stdin):
        commands = dict(pair.rsplit(":", 1) for pair in line.split(","))
        values = list(commands.values()) if single else [commands[name] for name in inputs]
        fmu.setReal([references[name] for name in inputs], [float(value) for value in values])
        fmu.doStep(step * period, period)
        report()
    fmu.terminate()
    fmu.freeInstance()
