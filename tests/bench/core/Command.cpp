#include "bench/core/Command.h"

#include "support/Process.h"

#include <QElapsedTimer>

namespace jibarm::bench {

namespace {

/// Sampling can miss a brief peak, so each process's own record counts too.
double megabytesNow(const QProcess &process)
{
    double together = 0;
    double record = 0;
    const QStringList ids = test::childProcesses(process.processId()) << QString::number(process.processId());
    for (const QString &id : ids) {
        QFile file("/proc/" + id + "/status");
        const QString status = file.open(QIODevice::ReadOnly) ? file.readAll() : "";
        const auto megabytes = [&](const char *key) {
            return status.section(key, 1).section("kB", 0, 0).toDouble() / 1024;
        };
        together += megabytes("VmRSS:");
        record = std::max(record, megabytes("VmHWM:"));
    }
    return std::max(together, record);
}

} // namespace

Command::Result Command::run(bool watchesMemory) const
{
    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("JIBARM_CACHE", QString::fromStdString(cache));
    process.setProcessEnvironment(environment);
    QStringList words;
    for (const std::string &argument : arguments)
        words << QString::fromStdString(argument);

    QElapsedTimer timer;
    timer.start();
    process.start(QString::fromStdString(program), words);
    double peak = 0;
    while (!process.waitForFinished(watchesMemory ? 1 : -1) && process.state() != QProcess::NotRunning)
        peak = std::max(peak, megabytesNow(process));
    Result result{double(timer.nsecsElapsed()) / 1e9, peak, process.readAllStandardOutput().toStdString()};
    if (process.error() != QProcess::UnknownError && process.error() != QProcess::Timedout)
        throw std::runtime_error(program + ": " + process.errorString().toStdString());
    if (process.exitCode() != 0)
        throw std::runtime_error(result.output.substr(0, 2000) + process.readAllStandardError().toStdString());
    return result;
}

benchmark::internal::Benchmark *addTiming(const std::string &name, const std::function<double(benchmark::State &)> &run)
{
    const auto iterate = [run](benchmark::State &state) {
        while (state.KeepRunning())
            state.SetIterationTime(run(state));
    };
    return addBenchmark(name, iterate)->Iterations(1)->Repetitions(5)->UseManualTime();
}

} // namespace jibarm::bench
