import { Fragment, type JSX } from 'preact';
import { can, me } from '../shell/me.ts';
import { t } from './strings.ts';

type Ability = keyof typeof t.abilities;

const listed = (names: string[] | undefined): string | undefined => names?.join(t.listSeparator);

function areasOf(ability: Ability): string[] {
  const areas = me.value?.limits?.[ability]?.map((area) => t.area(listed(area.agents), listed(area.environments)));
  return [...new Set(areas ?? [t.noLimit])];
}

/** The agents and environments that the person is limited to. Several seats may limit each thing that they do differently. */
export function Limits(): JSX.Element | null {
  if (!me.value?.limits) return null;
  const abilities = (Object.keys(t.abilities) as Ability[]).filter(can);
  const groups = [...Map.groupBy(abilities, (ability) => JSON.stringify(areasOf(ability)))];
  return (
    <dl class="account-limits small">
      {groups.map(([key, alike]) => (
        <Fragment key={key}>
          <dt class="muted">{groups.length === 1 ? t.limitedTo : listed(alike.map((each) => t.abilities[each]))}</dt>
          {areasOf(alike[0] as Ability).map((area) => (
            <dd key={area}>{area}</dd>
          ))}
        </Fragment>
      ))}
    </dl>
  );
}
