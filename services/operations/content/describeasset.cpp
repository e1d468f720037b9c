#include "services/operations/content/describeasset.h"

#include "services/core/text.h"
#include "services/engine/change.h"
#include "services/lineage/lineagestore.h"
#include "services/lineage/lookup.h"
#include "services/operations/common/premises.h"
#include "services/tableau/rows.h"

namespace tw {
namespace {

/// A refusal by a site without Data Management says little, so this explains it.
Error explainedRefusal(const Error& error) {
    if (!error.isFeatureOff() && (error.fault() != Fault::Refused || error.status() == 400)) {
        return error;
    }
    return error.withMessage(
        joinSentences({Tr::tr("Describing a table or column needs Tableau Catalog, which comes with "
                              "Data Management, and an account that may edit it."),
                       error.message()}));
}

struct AssetEdit {
    /// For a column, the LUID of its table.
    QString tableId;
    QString before;
    QString after;
};

Step assetStep(const ItemRef& asset, const QString& name, const AssetEdit& edit);

class DescribeAsset : public Change {
public:
    explicit DescribeAsset(AssetEdit edit = {}) : m_edit(std::move(edit)) {}

    QString action() const override { return "describe_asset"; }
    QString heading() const override { return Tr::tr("Change the description"); }
    Effect effect() const override {
        return ItemEdit{Values{{field::description, m_edit.before}}, Values{{field::description, m_edit.after}}};
    }

    void code(Codec& before, Codec& after) override {
        before("description", m_edit.before);
        after("description", m_edit.after);
        after("table_id", m_edit.tableId);
    }

    /// So that the preview already says if the site has no Catalog.
    bool hasForesight() const override { return true; }
    Task<Foresight> foresee(StepRun run) override {
        auto asking = run.reads().get<bool>("has Catalog", [this, run] { return isReadable(run); });
        co_await asking;
        co_return Foresight();
    }

    Task<Reading> look(StepRun run) override {
        m_seen = co_await read(run);
        if (!m_seen) {
            co_return Reading::conflict(deletedMeanwhile());
        }
        if (*m_seen == m_edit.after) {
            co_return Reading::done();
        }
        co_return *m_seen == m_edit.before
            ? Reading::notDone()
            : Reading::conflict(
                  Tr::tr("Someone has changed its description to %1. Plan the change again if you still want it.")
                      .arg(inQuotes(*m_seen)));
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        // Only the description is sent: a request that names isCertified would set that too.
        const XmlNode element{kindName(run.step().item.kind()), {{"description", m_edit.after}}};
        const Request request{.method = "PUT", .path = pathOf(run.step().item), .body = writeXml({element})};
        const Outcome<Reply> written = co_await attempt(run.write(request));
        if (written.error) {
            throw explainedRefusal(*written.error);
        }
        co_return std::nullopt;
    }

    void keep(Store& store, const Step& step, bool /*written*/) const override {
        if (m_seen) {
            LineageStore(store, 0).setDescription(step.item.id, *m_seen);
        }
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        return {assetStep(reversal.step.item, reversal.step.name, {m_edit.tableId, m_edit.after, m_edit.before})};
    }

    QList<CommandLine> commands(const Step& step) const override {
        CommandLine line{
            .command = "describe", .arguments = {kindName(step.item.kind()), step.item.id}, .takesManyIds = true};
        return {line.addOption("--to", m_edit.after).addFlag("--clear", m_edit.after.isEmpty())};
    }

private:
    QString pathOf(const ItemRef& asset) const {
        return asset.kind() == Kind::DatabaseTable
                   ? "/tables" + pathSegment(asset.id)
                   : "/tables" + pathSegment(m_edit.tableId) + "/columns" + pathSegment(asset.id);
    }

    /// The description that Tableau has. Nothing if the table or column is gone.
    Task<std::optional<QString>> read(StepRun run) const {
        const Request request{.path = pathOf(run.step().item), .stop = run.stop()};
        const auto [reply, error] = co_await attempt(run.session()->xml(request));
        if (error && error->isGone()) {
            co_return std::nullopt;
        }
        if (error) {
            throw explainedRefusal(*error);
        }
        const XmlNode& asset = reply.child(kindName(run.step().item.kind()));
        if (asset.attribute("id").isEmpty()) {
            throw Error(Fault::Malformed, Tr::tr("Tableau's reply does not hold the table or column. Try again."));
        }
        co_return asset.attribute("description");
    }

    /// Throws only if the whole site lacks the feature. Any other error is left to the step that meets it.
    Task<bool> isReadable(StepRun run) const {
        const auto [description, error] = co_await attempt(read(run));
        if (error && error->isFeatureOff()) {
            throw Error(*error);
        }
        co_return description.has_value();
    }

    AssetEdit m_edit;
    std::optional<QString> m_seen;
};

Step assetStep(const ItemRef& asset, const QString& name, const AssetEdit& edit) {
    QString summary = Tr::tr("Change the description from %1 to %2.").arg(inQuotes(edit.before), inQuotes(edit.after));
    if (edit.after.isEmpty()) {
        summary = edit.before.isEmpty() ? Tr::tr("Leave it with no description.")
                                        : Tr::tr("Remove the description %1.").arg(inQuotes(edit.before));
    } else if (edit.before.isEmpty() || edit.before == edit.after) {
        summary = Tr::tr("Set the description to %1.").arg(inQuotes(edit.after));
    }
    return {asset, name, std::make_shared<DescribeAsset>(edit), summary};
}

} // namespace

Step describeAssetStep(const Record& asset, const QString& description) {
    requireXmlText(description, Tr::tr("description"));
    return assetStep(asset.ref(), titleInPlans(asset), {asset[field::tableId], asset[field::description], description});
}

void addAssetSteps(StepTypes& types) {
    types.addChange<DescribeAsset>();
}

} // namespace tw
