#include "services/plans/publish.h"

#include "services/core/text.h"
#include "services/jobs/follow.h"
#include "services/plans/action.h"
#include "services/plans/deletion.h"
#include "services/plans/edits.h"
#include "services/plans/projectcontents.h"
#include "services/tableau/listing.h"
#include "services/tableau/rows.h"
#include "services/transfer/upload.h"

#include <QFileInfo>
#include <QLocale>

namespace tw {
namespace {

constexpr Milliseconds indexingTime{60'000};

Task<Record> readNamesake(Site* site, Step step, std::stop_token stop) {
    const ListRequest request{.stream = step.item.stream, .filter = nameFilter(step.name), .stop = stop};
    const WholeList list = co_await readWholeList(&site->session(), request);
    const auto found = std::ranges::find_if(list.records, [&step](const Record& each) {
        return folded(each.name()) == folded(step.name) &&
               each.text("project_id") == step.after.value("project_id").toString();
    });
    co_return found == list.records.end() ? Record() : *found;
}

Task<> storeViews(Site* site, Record item, std::stop_token stop) {
    if (item.stream().kind == "workbook") {
        const ListRequest request{.stream = &stream("views"), .parent = item.ref(), .stop = stop};
        const WholeList views = co_await readWholeList(&site->session(), request);
        const auto stored = site->cache().write([item, views](Store& store) {
            for (const Record& view : views.records) {
                store.putWritten(withValues(view, {{"workbook_id", item.id()},
                                                   {"project_id", item.text("project_id")},
                                                   {"owner_id", item.text("owner_id")}}));
            }
        });
        co_await stored;
    }
}

QString nameTaken(const Step& step) {
    return Tr::tr("The project has a %1 named %2 already. Choose another name, or overwrite it (--overwrite).")
        .arg(step.item.stream->singular.toLower(), inQuotes(step.name));
}

QString stampOf(const Record& item) {
    return item.id() + item.text("updated_at");
}

class Publish : public Action {
public:
    Task<Seen> read(StepCall call) const override {
        const Record item = co_await readNamesake(call.site, call.step, call.stop);
        co_return Seen{item};
    }

    bool isInEffect(const Step& step, const Seen& current) const override {
        return !current.item.isNull() &&
               (current.result.contains("job_id") ||
                (step.status == StepStatus::Unknown && step.before["stamp"] != stampOf(current.item)));
    }

    Task<QString> conflict(StepCall call, Seen current) const override {
        co_return current.item.isNull() || isInEffect(call.step, current) || call.step.after.value("overwrite").toBool()
            ? QString()
            : nameTaken(call.step);
    }

    Task<QJsonObject> save(StepCall /*call*/, Seen current) const override {
        co_return QJsonObject{{"stamp", stampOf(current.item)}};
    }

    Task<std::optional<Seen>> send(StepCall call, Seen /*current*/) const override {
        const Step& step = call.step;
        std::stop_source either;
        const auto end = [&either] { either.request_stop(); };
        const std::stop_callback onStop(call.stop, end);
        const std::stop_callback onHalt(call.halt, end);
        const QByteArray payload = writeXml({elementFor(*step.item.stream, step.after)});
        Request request =
            co_await preparePublish(&call.site->session(), Publishable::check(step.after["file"].toString()), payload,
                                    call.onBytes, either.get_token());
        if (step.item.stream->kind != "flow") {
            request.query.emplace_back("asJob", "true");
        }
        request.query.emplace_back("overwrite", step.after["overwrite"].toBool() ? "true" : "false");
        const auto [seen, error] = co_await attempt(publish(call, std::move(request)));
        if (error) {
            // Tableau may have had all of it.
            throw error->fault() == Fault::Cancelled ? Error(Fault::Broken, Tr::tr("It was cancelled on its way."))
                                                     : *error;
        }
        co_await attempt(storeViews(call.site, seen.item, call.stop));
        co_return seen;
    }

    QList<Step> reverse(Database& database, const Step& step) const override {
        const Record item = findRecord(database, step.item);
        return step.after["overwrite"].toBool() || item.isNull() ? QList<Step>() : QList<Step>{deleteContentStep(item)};
    }

private:
    static Task<Seen> publish(StepCall call, Request request) {
        const std::stop_token stop = request.stop;
        const Reply reply = co_await call.write(std::move(request));
        const XmlNode answer = parseXml(reply.body);
        Seen seen{.item = itemFrom(*call.step.item.stream, answer), .result = {{"job_id", ""}}};
        if (!seen.item.isNull()) {
            co_return seen;
        }
        const QString id = jobFrom(answer).id;
        const auto noted = call.site->cache().write(
            [id, name = call.step.name](Store& store) { noteStartedJob(store, id, "publish", {}, name); });
        co_await noted;
        const auto [job, error] = co_await attempt(followJob(call.site, id, usualJobTimeout, stop));
        if (job.outcome == JobOutcome::Failed || job.outcome == JobOutcome::Cancelled) {
            throw Error(Fault::Refused,
                        joinSentences({Tr::tr("Tableau's job to publish it ended as %1.").arg(outcomeName(job.outcome)),
                                       job.notes}));
        }
        if (job.outcome != JobOutcome::Succeeded) {
            throw Error(Fault::TimedOut,
                        Tr::tr("Its job %1 was not seen to end. %2").arg(id, error ? error->message() : job.notes));
        }
        seen.result["job_id"] = id;
        for (const QDeadlineTimer lag(indexingTime); seen.item.isNull() && !lag.hasExpired();) {
            const auto [found, unread] = co_await attempt(readNamesake(call.site, call.step, stop));
            seen.item = found;
            co_await sleepFor(Milliseconds(found.isNull() ? 1000 : 0), stop);
        }
        if (seen.item.isNull()) {
            throw Error(Fault::TimedOut, Tr::tr("Its job succeeded, but Tableau does not list it yet."));
        }
        co_return seen;
    }
};

} // namespace

Task<Plan> planPublish(Site* site, Publication what, std::stop_token stop) {
    const Publishable file = Publishable::check(what.file);
    const QString name = what.name.trimmed().isEmpty() ? QFileInfo(file.path).completeBaseName() : what.name.trimmed();
    requireXmlText(name, Tr::tr("name"));
    const WholeList projects = co_await readCurrentProjects(site, stop);
    const ProjectTree tree(projects.records);
    if (tree.project(what.project.id()).isNull()) {
        throw Error(Fault::BadInput, Tr::tr("The project %1 is no longer on the site. Sync and choose another.")
                                         .arg(inQuotes(what.project.name())));
    }
    Step step{"publish",
              {findKind(file.kind)},
              name,
              {},
              {{"file", file.path}, {"name", name}, {"project_id", what.project.id()}, {"overwrite", what.overwrite}},
              Tr::tr("Publish %1 (%2) as %3 in %4.")
                  .arg(QFileInfo(file.path).fileName(),
                       QLocale().formattedDataSize(file.size, 1, QLocale::DataSizeTraditionalFormat), inQuotes(name),
                       inQuotes(tree.pathOf(what.project.id())))};
    const Record existing = co_await readNamesake(site, step, stop);
    if (!existing.isNull() && !what.overwrite) {
        throw Error(Fault::BadInput, nameTaken(step));
    }
    if (file.kind == "workbook") {
        // Showing tabs would wipe the rules of the views that are there.
        step.after["show_tabs"] =
            existing.value("show_tabs").isNull() ? QVariant(what.showTabs).toString() : existing.text("show_tabs");
    }
    step.after["overwrite"] = !existing.isNull();
    if (!existing.isNull()) {
        step.warning = Tr::tr("This replaces the one that is there, and can drop its embedded credentials. Only "
                              "Tableau's revision history brings the old one back.");
    }
    co_return makePlan(Tr::tr("Publish %1").arg(inQuotes(name)), {step});
}

ActionTable publishActions() {
    return {{"publish", std::make_shared<Publish>()}};
}

} // namespace tw
